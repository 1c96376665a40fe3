// A job's browser window, which runs on the workbench's machine and is worked from here.

import { classes } from "../figures/parts";
import { t } from "../words";
import { get, hasCode, messageOf, post } from "./api";
import { pause, useSignal } from "./data";
import { inOrder, passTyping, pointing } from "./gestures";
import type { Job } from "./types";
import { Banner, Button, Spinner } from "./ui";
import { type ComponentChildren, h } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

interface Sight {
  version: number;
  is_open: boolean;
  width?: number;
  height?: number;
  origin?: string;
  is_popup?: boolean;
  notice?: string | null;
  notices?: number;
  image?: string | null;
}

async function draw(canvas: HTMLCanvasElement | null, { image, width = 0, height = 0 }: Sight) {
  if (!canvas || !image) return false;
  const bytes = Uint8Array.from(atob(image), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  picture.close();
  return true;
}

/** For a job that was begun with `in_page`. `children` join its buttons. */
export function JobWindow(props: {
  job: Job;
  children?: (close: () => void) => ComponentChildren;
}) {
  const path = `jobs/${props.job.id}/window`;
  const signal = useSignal();
  const canvas = useRef<HTMLCanvasElement>(null);
  const keys = useRef<HTMLInputElement>(null);
  const [sight, setSight] = useState<Sight>();
  const [isDrawn, setDrawn] = useState(false);
  const [isLarge, setLarge] = useState(false);
  const [dismissed, setDismissed] = useState(0);
  const [unseen, setUnseen] = useState<unknown>();
  const [unsent, setUnsent] = useState<unknown>();

  const [make, pointer] = useMemo(() => {
    const made = inOrder((gestures) =>
      post(path, { gestures }).then(
        () => setUnsent(undefined),
        (error: unknown) => hasCode(error, "ended") || setUnsent(error),
      ),
    );
    return [made, pointing(made)] as const;
  }, []);
  const watch = async () => {
    for (let seen = 0; !signal.aborted;) {
      try {
        const next = await get<Sight>(path, { seen });
        seen = next.version;
        if (await draw(canvas.current, next)) setDrawn(true);
        setSight(next);
        setUnseen(undefined);
      } catch (error) {
        setUnseen(error);
        await pause(1000);
      }
    }
  };
  useEffect(() => {
    if (keys.current) passTyping(keys.current, make);
    void watch();
  }, []);

  /** An input method shows its candidates where the input is. A finger does not want a keyboard. */
  const takeKeys = (event: PointerEvent) => {
    if (!keys.current || event.pointerType === "touch") return;
    Object.assign(keys.current.style, { left: `${event.offsetX}px`, top: `${event.offsetY}px` });
    keys.current.focus({ preventScroll: true });
  };
  const close = () => make({ type: "close" });
  const { origin, is_popup, notice, notices = 0 } = sight ?? {};
  const error = unseen ?? unsent;
  return (
    <div class="job-window">
      <div class="window-bar">
        <code>{origin}</code>
        <div class="actions">
          {is_popup && <Button action={close}>{t("Close the pop-up", "关闭弹窗")}</Button>}
          <Button kind="quiet" action={() => make({ type: "reload" })}>
            {t("Reload", "刷新网页")}
          </Button>
          <Button kind="quiet" action={() => setLarge(!isLarge)}>
            {isLarge ? t("Fit", "缩小") : t("Enlarge", "放大")}
          </Button>
          <span class="for-fingers">
            <Button kind="quiet" action={() => keys.current?.focus({ preventScroll: true })}>
              {t("Keyboard", "键盘")}
            </Button>
          </span>
          {!is_popup && props.children?.(close)}
        </div>
      </div>
      <div class={classes("glass", isLarge && "large")} onPointerDown={takeKeys}>
        <canvas
          ref={canvas}
          aria-label={t("The site's page", "网站页面")}
          hidden={!isDrawn}
          onMouseDown={(event) => event.preventDefault()}
          {...pointer}
        />
        {!isDrawn && (
          <p class="note">
            <Spinner /> {t("Opening the site…", "正在打开网站……")}
          </p>
        )}
        <input
          ref={keys}
          aria-label={t("Type into the site", "向网站输入")}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
        />
      </div>
      <p class="note for-fingers">
        {t(
          "One finger taps and drags. Two fingers zoom and move the picture.",
          "单指点按或拖动，双指缩放或移动画面。",
        )}
      </p>
      <div class="window-notices">
        {error !== undefined && <Banner tone="bad">{messageOf(error)}</Banner>}
        {notices > dismissed && (
          <Banner
            tone="warn"
            action={<Button action={() => setDismissed(notices)}>{t("OK", "知道了")}</Button>}
          >
            {notice}
          </Banner>
        )}
      </div>
    </div>
  );
}
