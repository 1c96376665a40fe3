// The dialogue of `path learn`. docs/reference/path-teaching.md has its orders.

import { actionIn, actionName, targetText } from "./names";
import { Banner, Button, classes, type ComponentChildren, Folded, go, h, type Job } from "sounding";
import { messageOf, Panel, present, Spinner, stop, t, tell, Text, useAttempt } from "sounding";
import { JobWindow, useEffect, useJob, useState, type Values } from "sounding";

export type LearningJob = Job<{ version?: string }>;

interface RecordedStep {
  step: Values;
  in_loop: boolean;
}

interface Message {
  event?: string;
  ok?: boolean;
  text?: string;
  step?: Values;
  steps?: RecordedStep[];
}

function StepItem({ step, in_loop: isInLoop }: RecordedStep) {
  const action = actionIn(step);
  const given = step[action];
  const { items, target, text, title, fields } = (
    typeof given === "object" && given !== null ? given : {}
  ) as Values;
  const isReading = action.startsWith("read");
  const parts = present([
    Boolean(title) && t("Title", "标题"),
    Boolean(text) && t("Text", "正文"),
    ...Object.keys(fields ?? {}),
  ]);
  const on = action === "back" || action === "each" ? "" : isReading ? items : (target ?? given);
  return (
    <li class={classes(isInLoop && "in-loop")}>
      <b>{actionName(action)}</b> {targetText(on) && <code>{targetText(on)}</code>}{" "}
      <small>{isReading ? parts.join(" · ") : action === "fill" && targetText(text)}</small>
      {step.optional === true && <small> {t("Optional", "可跳过")}</small>}
    </li>
  );
}

/** The latest message, where it says more than the list of steps does. */
function newsOf(message?: Message): ComponentChildren {
  if (!message)
    return <Banner action={<Spinner />}>{t("Opening the site…", "正在打开网站……")}</Banner>;
  const { event, ok, text, step } = message;
  if (ok === false || event === "refused") return <Banner tone="warn">{text}</Banner>;
  if (event !== "closed") return ok && !step && text && <p class="note path-reply">{text}</p>;
  return (
    <Banner>
      {t(
        "The window has closed. What was taught can still be finished.",
        "窗口已关闭，已演示的步骤仍可固化。",
      )}
    </Banner>
  );
}

const order = (job: Job, verb: string) => tell(job, JSON.stringify({ do: verb }));

function OrderLine({ job }: { job: Job }) {
  const [line, setLine] = useState("");
  const [complaint, attempt] = useAttempt();
  const send = () => {
    setLine("");
    return attempt(() => line.trim() && tell(job, line.trim()));
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    void send();
  };
  return (
    <form class="form" onSubmit={onSubmit}>
      <div class="filters">
        <Text label={t("An order", "指令")} placeholder="limit 10" value={line} set={setLine} />
        <Button action={send}>{t("Send", "发送")}</Button>
      </div>
      {complaint}
    </form>
  );
}

export function RecordingPanel({ job, beginAgain }: { job: LearningJob; beginAgain: () => void }) {
  const [steps, setSteps] = useState<RecordedStep[]>([]);
  const [news, setNews] = useState<Message>();
  const {
    job: now,
    result,
    error,
    attend,
  } = useJob<{ version?: string }>(({ said = [] }) => {
    const messages: Message[] = said;
    for (const message of messages) {
      if (message.steps) setSteps(message.steps);
      else setNews(message);
    }
    // Any message but a list of the steps may have changed them. The job may just have ended.
    if (messages.length > 0 && !messages.at(-1)?.steps) order(job, "show").catch(() => undefined);
  });
  useEffect(() => {
    void attend(job).then((ended) => ended?.version && go("paths/version", { id: ended.version }));
  }, []);
  const failure =
    error === undefined
      ? result && !result.version && t("Nothing was frozen.", "没有固化任何路径。")
      : messageOf(error);
  const abandon = async () => {
    await stop(job, 0).catch(() => undefined);
    go("paths");
  };
  return (
    <Panel
      id="recording"
      title={t("Recorded so far", "已记录的步骤")}
      note={t("Show the way in the browser's window.", "请在浏览器窗口中演示。")}
      actions={
        <Button kind="danger" action={abandon}>
          {t("Abandon", "放弃")}
        </Button>
      }
    >
      <div class="stack">
        {now?.has_window && <JobWindow job={now} />}
        <ol class="path-steps">
          {steps.map((step) => (
            <StepItem {...step} />
          ))}
        </ol>
        {failure ? (
          <Banner
            tone="bad"
            action={<Button action={beginAgain}>{t("Begin again", "重新开始")}</Button>}
          >
            {failure}
          </Banner>
        ) : (
          newsOf(news)
        )}
        <fieldset class="form path-controls" disabled={!news || Boolean(failure)}>
          <div class="actions">
            <Button kind="primary" icon="check" action={() => order(job, "finish")}>
              {t("Finish", "完成并固化")}
            </Button>
            <Button action={() => order(job, "undo")}>{t("Undo", "撤销上一步")}</Button>
            <Button action={() => order(job, "optional")}>
              {t("The last step is optional", "上一步可跳过")}
            </Button>
          </div>
          <Folded title={t("Type an order", "输入指令")}>
            <OrderLine job={job} />
          </Folded>
        </fieldset>
      </div>
    </Panel>
  );
}
