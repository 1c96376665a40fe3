// How a platform or a site stands, and logging in to it.

import { t } from "../words";
import { messageOf, post } from "./api";
import { useSignal } from "./data";
import { confirm, Dialog } from "./dialogs";
import { JobWindow } from "./job-window";
import { isGoing, stop, useJob } from "./jobs";
import { known, may } from "./known";
import { when } from "./names";
import type { Job, Login, Platform, PlatformEvidence } from "./types";
import { Badge, Button, Spinner, type Tone } from "./ui";
import { Fragment, h } from "preact";
import { useEffect, useState } from "preact/hooks";

const badges: Record<PlatformEvidence["state"], [Tone, string]> = {
  unchecked: ["plain", t("Login unchecked", "登录待确认")],
  works: ["good", t("Works", "可用")],
  logged_in: ["good", t("Logged in", "已登录")],
  unreachable: ["warn", t("Not reached", "连接失败")],
  needs_key: ["plain", t("Needs a key", "缺少密钥")],
  key_refused: ["bad", t("Key refused", "密钥被拒绝")],
  out_of_credit: ["bad", t("Out of credit", "额度不足")],
  needs_login: ["warn", t("Needs a login", "需要登录")],
  blocked: ["bad", t("Needs attention", "需要处理")],
};

export function EvidenceBadge({ evidence: { state, at } }: { evidence: PlatformEvidence }) {
  const [tone, words] = badges[state];
  return (
    <span title={at === null ? undefined : when(at)}>
      <Badge tone={tone}>{words}</Badge>
    </span>
  );
}

export function Readiness({ platform }: { platform: Platform }) {
  const { ready, uses_login, evidence, keys } = platform;
  if (!ready && evidence.state !== "needs_key")
    return <Badge tone="bad">{t("Not usable", "配置有误")}</Badge>;
  if (uses_login || evidence.state !== "unchecked") return <EvidenceBadge evidence={evidence} />;
  return (
    <Badge>
      {keys.length > 0 ? t("Key untested", "密钥待测试") : t("Needs no key", "无需密钥")}
    </Badge>
  );
}

/** When it was seen and, unless all was well, what. */
export function evidenceText({ state, at, message }: PlatformEvidence): string {
  const isWell = state === "works" || state === "logged_in";
  const time = at === null ? "" : t(`As of ${when(at)}`, `截至 ${when(at)}`);
  return [time, isWell ? "" : message].filter(Boolean).join(" · ");
}

function LoginDialog(props: { title: string; job: Job; endsByItself: boolean }) {
  const signal = useSignal();
  // A dialog also closes when it is taken away, and the job may then have more to do.
  const cancel = () => signal.aborted || void stop(props.job, 0).catch(() => undefined);
  return (
    <Dialog
      title={t(`Log in to ${props.title}`, `登录 ${props.title}`)}
      note={
        props.endsByItself
          ? t("Log in yourself. This closes once you are in.", "请由你本人登录，成功后会自动关闭。")
          : t("Log in yourself, and then press Done.", "请由你本人登录，然后点击“完成”。")
      }
      onClose={cancel}
    >
      <JobWindow job={props.job}>
        {(close) =>
          !props.endsByItself && (
            <Button kind="primary" action={close}>
              {t("Done", "完成")}
            </Button>
          )
        }
      </JobWindow>
    </Dialog>
  );
}

const questions = {
  force: [
    t("Change account", "更换账号"),
    t(
      "This logs the present account out. Runs cannot use the site until you have logged in again.",
      "这会退出当前账号。重新登录之前，运行将无法使用该网站。",
    ),
  ],
  calibrate: [
    t("Calibrate", "校准"),
    t(
      "This asks the site a few test questions with the logged-in account, to learn where things are on its page. It takes a few minutes.",
      "这会用已登录的账号向网站提几个测试问题，以识别页面布局，需要几分钟。",
    ),
  ],
} as const;

/**
 * The parts of a login's controls. `jobs` are those of `GET jobs`, of which it takes up one that is
 * going. `status` is there while one is, and `outcome` afterwards if it says more than `evidence`.
 */
export function useLogin(site: {
  name: string;
  title: string;
  evidence?: PlatformEvidence;
  jobs?: Job<Login>[];
  calibrates?: boolean;
  checkLabel?: string;
  onEnd: () => void;
}) {
  const [endsByItself, setEndsByItself] = useState(true);
  const [errand, setErrand] = useState("");
  const [isCancelled, setCancelled] = useState(false);
  const { isBusy, job, result, error, attend } = useJob<Login>(({ said = [], state }) => {
    if (said.some((each) => each.state === "unchecked")) setEndsByItself(false);
    if (state === "stopping") setCancelled(true);
  });
  const follow = (started: Job<Login> | Promise<Job<Login>>, begun = "") => {
    setErrand(begun);
    setCancelled(false);
    void attend(started).then(site.onEnd);
  };
  const begin = (option?: "check" | keyof typeof questions) =>
    follow(
      post("logins", { name: site.name, in_page: true, ...(option && { [option]: true }) }),
      option,
    );
  const going = site.jobs?.find(
    (each) => each.kind === "login" && each.name === site.name && isGoing(each),
  );
  useEffect(() => {
    if (going && !isBusy && going.id !== job?.id) follow(going);
  }, [going?.id]);

  const isOwn = !job || job.owner === known.session.user;
  const asking = (option: keyof typeof questions) => {
    const [title, question] = questions[option];
    return (
      <Button
        kind="quiet"
        action={async () => (await confirm(title, question, title)) && begin(option)}
      >
        {title}
      </Button>
    );
  };
  const controls = isBusy ? (
    <>
      {job && (isOwn || may("admin")) && (
        <Button action={() => stop(job, 0)}>{t("Cancel", "取消")}</Button>
      )}
      {isOwn && job?.has_window && (
        <LoginDialog title={site.title} job={job} endsByItself={endsByItself} />
      )}
    </>
  ) : (
    may("site_logins") && (
      <>
        <Button kind="quiet" action={() => begin("check")}>
          {site.checkLabel ?? t("Check", "检查")}
        </Button>
        {site.calibrates && asking("calibrate")}
        {asking("force")}
        <Button icon="open" action={() => begin()}>
          {t("Open the login window", "打开登录窗口")}
        </Button>
      </>
    )
  );
  const doing = !isOwn
    ? t(`${job.owner ?? ""} is at the site.`, `${job.owner ?? ""} 正在操作该网站。`)
    : errand === "calibrate"
      ? t("Calibrating, which takes a few minutes…", "正在校准，需要几分钟……")
      : t("Looking at the site…", "正在访问网站……");
  const isNews =
    result &&
    !isCancelled &&
    (errand === "calibrate" || (!result.ready && result.message !== site.evidence?.message));
  const news = error === undefined ? isNews && result.message : messageOf(error);
  return {
    controls,
    badge: isBusy && (
      <Badge tone="info">
        <Spinner />
        {t("Waiting", "等待中")}
      </Badge>
    ),
    status: isBusy && doing,
    outcome: news && <span class={result?.ready ? "outcome" : "outcome bad"}>{news}</span>,
  };
}
