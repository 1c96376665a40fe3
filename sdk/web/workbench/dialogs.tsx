// Windows and notes that stand over the screen.

import { t } from "../words";
import { Banner, Button, type Tone, useAttempt } from "./ui";
import { type ComponentChildren, h, render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Draws in a place of its own, so that it outlasts any change to the screen. Gives its end. */
function mount(parent: Element, draw: (unmount: () => void) => ComponentChildren): () => void {
  const holder = parent.appendChild(document.createElement("div"));
  const unmount = () => {
    render(null, holder);
    holder.remove();
  };
  render(draw(unmount), holder);
  return unmount;
}

let endToast: (() => void) | undefined;

export function toast(message: string, tone: Tone = "good"): void {
  endToast?.();
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  endToast = mount(front, () => (
    <div class="toast">
      <Banner tone={tone}>{message}</Banner>
    </div>
  ));
  setTimeout(endToast, tone === "bad" ? 9000 : 3000);
}

/** A modal window, which Escape closes. */
export function Dialog(props: {
  title: string;
  note?: ComponentChildren;
  shape?: "drawer" | "wide";
  footer?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing gives the focus back to where it was.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={props.shape}
      aria-label={props.title}
      onClose={props.onClose}
      onMouseDown={({ target }) =>
        target === dialog.current && props.shape === "drawer" && props.onClose()
      }
    >
      <header>
        <div>
          <h2>{props.title}</h2>
          {props.note && <p class="note">{props.note}</p>}
        </div>
        <Button kind="quiet" icon="close" label={t("Close", "关闭")} action={props.onClose} />
      </header>
      <div class="body" tabIndex={-1} autofocus>
        {props.children}
      </div>
      {props.footer && <footer class="actions">{props.footer}</footer>}
    </dialog>
  );
}

/** A form with Cancel and Save. If saving fails, or the form is `lacking` something, it says so. */
export function FormDialog(props: {
  title: string;
  note?: ComponentChildren;
  save: () => unknown;
  lacking?: string | false;
  close: () => void;
  children: ComponentChildren;
}) {
  const { title, note, close } = props;
  const [complaint, attempt] = useAttempt();
  const footer = [
    <Button action={close}>{t("Cancel", "取消")}</Button>,
    <Button kind="primary" action={() => attempt(props.save, props.lacking)}>
      {t("Save", "保存")}
    </Button>,
  ];
  return (
    <Dialog title={title} note={note} onClose={close} footer={footer}>
      <div class="form">
        {props.children}
        {complaint}
      </div>
    </Dialog>
  );
}

/** `draw` gives a Dialog. The promise has what that is closed with, if anything. */
export function openDialog<T = never>(draw: (close: (answer?: T) => void) => ComponentChildren) {
  return new Promise<T | undefined>((resolve) => {
    mount(document.body, (unmount) =>
      draw((answer) => {
        resolve(answer);
        unmount();
      }),
    );
  });
}

/** Which of the answers the user chooses. The last is the one that is suggested. */
export function choose<T>(title: string, body: ComponentChildren, answers: [T, string][]) {
  return openDialog<T>((close) => (
    <Dialog
      title={title}
      onClose={() => close()}
      footer={[
        <Button action={() => close()}>{t("Cancel", "取消")}</Button>,
        answers.map(([answer, words], at) => (
          <Button
            kind={at === answers.length - 1 ? "primary" : undefined}
            action={() => close(answer)}
          >
            {words}
          </Button>
        )),
      ]}
    >
      {body}
    </Dialog>
  ));
}

/** Whether the user agrees. */
export const confirm = async (title: string, body: ComponentChildren, yes: string) =>
  (await choose(title, body, [[true, yes]])) ?? false;

/** The value as the user has left it in a form, or nothing if they cancel. */
export async function prompt<T>(
  title: string,
  first: T,
  form: (value: T, set: (value: T) => void) => ComponentChildren,
  yes: string,
): Promise<T | undefined> {
  let last = first;
  const Form = () => {
    const [value, set] = useState(first);
    return <div class="form">{form(value, (next) => set((last = next)))}</div>;
  };
  return (await confirm(title, <Form />, yes)) ? last : undefined;
}
