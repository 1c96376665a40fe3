// Watching, stopping, resuming and rejudging a run.

import { get } from "../api";
import { Amount, Field, Select } from "../controls";
import { isGoing, launch, ProgressView, stop } from "../jobs";
import { RecordCard } from "../records";
import { href, poll, redraw } from "../route";
import type { Job, Listed, Progress, Report, Row, Session } from "../types";
import { Banner, Button, confirm, LinkButton, Panel, toast } from "../ui";
import { WaitingWork, WorkersCheck } from "./team";
import { fill, h } from "@sounding/dom";
import { amount, say, t } from "@sounding/words";

const firstShown = 4;

/** For a run that another process has, of which only the ledger tells. */
function progressOf({ platforms }: Report): Progress {
  const collectors = platforms.map(({ name, planned, pending, succeeded }) => ({
    name,
    planned,
    done: planned - pending,
    unusable: planned - pending - succeeded,
    stopped: false,
  }));
  return { collectors, verdicts: 0, elapsed_s: 0 };
}

const latestJobOf = async (run: string) =>
  (await get<Job[]>("jobs")).find(({ run_id }) => run_id === run);

/** The first few records, so that a wrong set-up shows long before the end. */
function firstRecords(run: string, signal: AbortSignal): Element {
  const holder = <div class="records" />;
  let drawn = "";
  poll(signal, 1500, async () => {
    const { records } = await get<{ records: Row[] }>(`runs/${run}/records`, { limit: firstShown });
    if (drawn === (drawn = JSON.stringify(records))) return true;
    const cards = records.map((row) => <RecordCard row={row} />);
    fill(holder, cards.length > 0 && <h2>{t("The first to arrive", "已收到的前几条")}</h2>, cards);
    return true;
  });
  return holder;
}

export function LiveRun({ report, signal }: { report: Report; signal: AbortSignal }) {
  const run = report.run_id;
  const [body, actions, note] = [
    <div>
      <ProgressView progress={progressOf(report)} />
    </div>,
    <div />,
    <span />,
  ];
  let shownState: string | undefined;
  const showControls = (job?: Job) => {
    if (shownState === (shownState = job?.state ?? "elsewhere")) return;
    if (!job) {
      fill(
        note,
        t(
          "Another process has it, so it is stopped there.",
          "它由另一个进程执行，只能在那里停止。",
        ),
      );
      return;
    }
    const isStopping = job.state === "stopping";
    fill(
      note,
      isStopping
        ? t(
            "Stopping. Answers on their way are waited for.",
            "正在停止：已发出的提问会等到回答为止。",
          )
        : t("It goes on if you close this page.", "关闭本页面不会中断运行。"),
    );
    fill(
      actions,
      <Button kind="danger" icon="stop" action={() => stop(job, isStopping ? 0 : undefined)}>
        {isStopping ? t("Stop at once", "立即停止") : t("Stop", "停止")}
      </Button>,
    );
  };
  poll(signal, 500, async () => {
    const job = await latestJobOf(run);
    const own = job && isGoing(job) ? job : undefined;
    const latest = own ? report : await get<Report>(`runs/${run}`);
    if (signal.aborted) return;
    if (latest.state !== "running") {
      redraw();
      return;
    }

    showControls(own);
    fill(body, <ProgressView progress={own?.progress ?? progressOf(latest)} />);
  });
  return (
    <div class="stack">
      <Panel id="live" title={t("Collecting", "正在采集")} note={note} actions={actions}>
        {body}
        <WaitingWork run={run} signal={signal} />
      </Panel>
      {firstRecords(run, signal)}
    </div>
  );
}

export function Unfinished({ report, session }: { report: Report; session: Session }) {
  const { run_id: run, summary, state, notices = [] } = report;
  const body = { budget: report.config.budget as number | string | undefined, with_workers: false };
  const resume = async () => {
    const label = t("Budget for the whole run, in CNY", "本次运行的总预算（元）");
    const form = (
      <div class="form">
        {report.budget_reached && (
          <Field
            label={label}
            help={t("It includes what is already spent.", "包含已经花费的部分。")}
          >
            <Amount label={label} value={body.budget} set={(value) => (body.budget = value)} />
          </Field>
        )}
        {session.shared && <WorkersCheck set={(isOn) => (body.with_workers = isOn)} />}
      </div>
    );
    if (
      form.hasChildNodes() &&
      !(await confirm(t("Resume", "继续运行"), form, t("Resume", "继续运行")))
    )
      return;
    await launch(`runs/${run}/resume`, body);
  };
  const left = [
    summary.pending > 0 &&
      t(`${amount(summary.pending)} not tried`, `${amount(summary.pending)} 条未执行`),
    summary.failed > 0 && t(`${amount(summary.failed)} failed`, `${amount(summary.failed)} 条失败`),
    !!summary.failed_verdicts &&
      t(
        `${amount(summary.failed_verdicts)} not judged`,
        `${amount(summary.failed_verdicts)} 条未评判`,
      ),
  ].filter(Boolean);
  const cause = <div />;
  void latestJobOf(run).then(
    (job) => fill(cause, job?.error && <p class="bad">{job.error.message}</p>),
    () => undefined,
  );
  const actions = (
    <div class="actions">
      {summary.failed > 0 && (
        <LinkButton href={href(`runs/${run}/records`, { status: "failed" })}>
          {t("See why", "查看原因")}
        </LinkButton>
      )}
      <Button kind="primary" icon="play" action={resume}>
        {t("Resume", "继续运行")}
      </Button>
    </div>
  );
  return (
    <Banner tone="warn" action={actions}>
      <b>
        {state === "interrupted"
          ? t("The run was interrupted", "运行被中断")
          : t("The results are partial", "结果不完整")}
        {left.length > 0 && t(": ", "：") + left.join(t(", ", "，"))}
      </b>
      <p>
        {t(
          "What was received is kept. Resuming takes up only the rest.",
          "已收到的内容都已保存，继续运行只会补齐其余部分。",
        )}
      </p>
      {summary.pending + summary.failed > 0 && notices.map((notice) => <p>{say(notice)}</p>)}
      {cause}
    </Banner>
  );
}

export function rejudgeButton({ run_id: run, experiment, summary }: Report): Element | false {
  const ask = async () => {
    const listed = (await get<Listed[]>("experiments")).filter(({ plugins }) =>
      plugins?.some((id) => id.startsWith("judge/")),
    );
    let file = (listed.find(({ id }) => id === experiment) ?? listed[0])?.file;
    if (file === undefined) {
      toast(
        t("Save an experiment with a judge first.", "请先保存一个含有评判设置的实验。"),
        "warn",
      );
      return;
    }

    const label = t("With the brands and settings of", "采用此实验的品牌与评判设置");
    const help = t(
      "The same records are judged again, as a new run. No platform is asked; a judge's model is.",
      "对同一批原文重新评判，生成一次新的运行。不会再向平台提问；若由模型评判，仍会产生费用。",
    );
    const form = (
      <Field label={label} help={help}>
        <Select
          label={label}
          value={file}
          set={(value) => (file = value)}
          choices={listed.map((each) => [each.file, each.file])}
        />
      </Field>
    );
    if (await confirm(t("Rejudge", "重新评判"), form, t("Start", "开始")))
      await launch(`runs/${run}/rejudge`, { file });
  };
  return summary.succeeded > 0 && <Button action={ask}>{t("Rejudge", "重新评判")}</Button>;
}
