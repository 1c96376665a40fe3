// Watching, stopping, resuming and rejudging a run.

import { WaitingWork, WorkersCheck } from "../team";
import { Amount, amount, Banner, Button, Field, get, h, href, isGoing, type Job } from "sounding";
import { known, launch, LinkButton, type Listed, Panel, present, type Progress } from "sounding";
import { ProgressView, prompt, RecordCard, refresh, type Report, say, Select } from "sounding";
import { may, someRecords, stop, t, toast, useData, useEffect } from "sounding";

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
  (may("analyst") ? await get<Job[]>("jobs") : []).find(({ run_id }) => run_id === run);

/** The first few records, so that a wrong set-up shows long before the end. */
function FirstRecords({ run }: { run: string }) {
  const { value: rows = [] } = useData(() => someRecords(run, { limit: firstShown }), [run], 1500);
  return (
    <div class="records">
      {rows.length > 0 && <h2>{t("The first to arrive", "已收到的前几条")}</h2>}
      {rows.map((row) => (
        <RecordCard key={row.output_id} row={row} />
      ))}
    </div>
  );
}

function noteOn(job?: Job): string {
  if (!job)
    return t(
      "Another process has it, so it is stopped there.",
      "它由另一个进程执行，只能在那里停止。",
    );
  return job.state === "stopping"
    ? t("Stopping. Answers on their way are waited for.", "正在停止：已发出的提问会等到回答为止。")
    : t("It goes on if you close this page.", "关闭本页面不会中断运行。");
}

export function LiveRun({ report }: { report: Report }) {
  const run = report.run_id;
  const { value } = useData(
    async () => {
      const job = await latestJobOf(run);
      if (job && isGoing(job)) return { job, progress: job.progress };
      const latest = await get<Report>(`runs/${run}`);
      if (latest.state !== "running") setTimeout(refresh);
      return { progress: progressOf(latest) };
    },
    [run],
    500,
  );
  const { job, progress } = value ?? {};
  const isStopping = job?.state === "stopping";
  return (
    <div class="stack">
      <Panel
        id="live"
        title={t("Collecting", "正在采集")}
        note={value && may("analyst") && noteOn(job)}
        actions={
          job && (
            <Button kind="danger" icon="stop" action={() => stop(job, isStopping ? 0 : undefined)}>
              {isStopping ? t("Stop at once", "立即停止") : t("Stop", "停止")}
            </Button>
          )
        }
      >
        <ProgressView progress={progress ?? progressOf(report)} />
        {may("analyst") && <WaitingWork run={run} />}
      </Panel>
      <FirstRecords run={run} />
    </div>
  );
}

async function resume({ run_id: run, config, budget_reached }: Report): Promise<void> {
  const { shared } = known.session;
  const first = { budget: config.budget as number | string | undefined, with_workers: false };
  const [title, label] = [
    t("Resume", "继续运行"),
    t("Budget for the whole run, in CNY", "本次运行的总预算（元）"),
  ];
  const form = (value: typeof first, set: (value: typeof first) => void) => [
    budget_reached && (
      <Field label={label} help={t("It includes what is already spent.", "包含已经花费的部分。")}>
        <Amount label={label} value={value.budget} set={(budget) => set({ ...value, budget })} />
      </Field>
    ),
    shared && (
      <WorkersCheck
        value={value.with_workers}
        set={(isOn) => set({ ...value, with_workers: isOn })}
      />
    ),
  ];
  const body = budget_reached === true || shared ? await prompt(title, first, form, title) : first;
  if (body) await launch(`runs/${run}/resume`, body);
}

export function Unfinished({ report }: { report: Report }) {
  const { run_id: run, summary, state, notices = [] } = report;
  const { value: job } = useData(() => latestJobOf(run), [run]);
  // A job that goes on after a plugin's crash leaves its run interrupted for a moment.
  const isOvertaken = state === "interrupted" && job !== undefined && job.state !== "failed";
  useEffect(() => {
    if (isOvertaken && !isGoing(job)) refresh();
  }, [isOvertaken]);
  if (isOvertaken && isGoing(job)) return <LiveRun report={report} />;
  const left = present([
    summary.pending > 0 &&
      t(`${amount(summary.pending)} not tried`, `${amount(summary.pending)} 条未执行`),
    summary.failed > 0 && t(`${amount(summary.failed)} failed`, `${amount(summary.failed)} 条失败`),
    !!summary.failed_verdicts &&
      t(
        `${amount(summary.failed_verdicts)} not judged`,
        `${amount(summary.failed_verdicts)} 条未评判`,
      ),
  ]);
  const actions = (
    <div class="actions">
      {summary.failed > 0 && (
        <LinkButton href={href(`runs/${run}/records`, { status: "failed" })}>
          {t("See why", "查看原因")}
        </LinkButton>
      )}
      <Button kind="primary" icon="play" action={() => resume(report)}>
        {t("Resume", "继续运行")}
      </Button>
    </div>
  );
  return (
    <Banner tone="warn" action={may("analyst") && actions}>
      <b>
        {state === "interrupted"
          ? t("The run was interrupted", "运行被中断")
          : t("The results are partial", "结果不完整")}
        {left.length > 0 && t(": ", "：") + left.join(t(", ", "，"))}
      </b>
      {may("analyst") && (
        <p>
          {t(
            "What was received is kept. Resuming takes up only the rest.",
            "已收到的内容都已保存，继续运行只会补齐其余部分。",
          )}
        </p>
      )}
      {summary.pending + summary.failed > 0 && notices.map((notice) => <p>{say(notice)}</p>)}
      {job?.error && <p class="bad">{job.error.message}</p>}
    </Banner>
  );
}

export function RejudgeButton({ report: { run_id: run, experiment } }: { report: Report }) {
  const ask = async () => {
    const listed = (await get<Listed[]>("experiments")).filter(({ plugins }) =>
      plugins?.some((id) => id.startsWith("judge/")),
    );
    const first = (listed.find(({ id }) => id === experiment) ?? listed[0])?.file;
    if (first === undefined) {
      toast(
        t("Save an experiment with a judge first.", "请先保存一个含有评判设置的实验。"),
        "warn",
      );
      return;
    }

    const label = t("With the judges and settings of", "采用此实验的评判设置");
    const help = t(
      "The same records are judged again, as a new run. No platform is asked; a judge's model is.",
      "对同一批原文重新评判，生成一次新的运行。不会再向平台提问；若由模型评判，仍会产生费用。",
    );
    const form = (value: string, set: (file: string) => void) => (
      <Field label={label} help={help}>
        <Select
          label={label}
          value={value}
          set={set}
          choices={listed.map((each) => [each.file, each.file])}
        />
      </Field>
    );
    const file = await prompt(t("Rejudge", "重新评判"), first, form, t("Start", "开始"));
    if (file !== undefined) await launch(`runs/${run}/rejudge`, { file });
  };
  return <Button action={ask}>{t("Rejudge", "重新评判")}</Button>;
}
