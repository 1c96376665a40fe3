// The fourth step: a small run on one platform, whose cost is shown before it is sent.

import { type Advice, type Draft, type Editing, experimentOf, steps } from "./draft";
import { Cost, Onward } from "./parts";
import { Banner, Button, command, type Estimated, Field, follow, get, h, hasCode } from "sounding";
import { href, type Job, messageOf, nameOf, Panel, platformName, pluginOf, post } from "sounding";
import { ProgressView, Select, Spinner, stop, t, useData, useEffect, useSignal } from "sounding";
import { type ComponentChildren, useState } from "sounding";

/** What an earlier trial has settled is left out, so that this one can say otherwise. */
const argumentsFor = (draft: Draft, platform: string) => ({
  experiment: experimentOf({ ...draft, rivals: [], dropped: [], repeats: 1 }),
  platform,
});

const title = t("Try the questions first", "先小规模试跑一次");

function Going({ draft, change, fail }: Editing & { fail: (why: ComponentChildren) => void }) {
  const [job, setJob] = useState<Job>();
  const signal = useSignal();
  const adviceOf = async ({ job: id, run }: NonNullable<Draft["trial"]>) => {
    const onChange = (now: Job) => {
      setJob(now);
      if (now.run_id !== run) change({ trial: { job: id, run: (run = now.run_id) } });
    };
    try {
      return await follow(await get<Job<Advice>>(`jobs/${id}`), { signal, onChange });
    } catch (error) {
      // A workbench that was started again has forgotten its jobs, but not their runs.
      if (run === null || !hasCode(error, "not_found")) throw error;
      return command<Advice>("brand advice", { run });
    }
  };
  const take = async (advice: Advice) => {
    if (advice.failed) {
      change({ trial: undefined });
      fail([
        t("No answer came, so the trial tells nothing. ", "没有得到任何回答，这次试跑没有结果。"),
        <a href={href(`runs/${advice.run_id}`)} target="_blank">
          {t("See why", "查看原因")}
        </a>,
      ]);
    } else {
      const proposed = advice.rivals.filter((each) => each.proposed).map(({ name }) => name);
      change({
        step: steps.confirm,
        trial: undefined,
        advice,
        rivals: [...new Set([...draft.rivals, ...proposed])],
        dropped: advice.brandless.map(({ query }) => query),
      });
    }
    // It is no work of the client's to look at.
    await post("archive", { runs: [advice.run_id] });
  };
  useEffect(() => {
    if (!draft.trial) return;
    adviceOf(draft.trial)
      .then(take)
      .catch((error: unknown) => {
        // The trial goes on, and is taken up again when this step is next shown.
        if (hasCode(error, "no_login") || hasCode(error, "offline")) return;
        change({ trial: undefined });
        fail(messageOf(error));
      });
  }, []);
  return (
    <Panel
      title={title}
      note={t(
        "It goes on if you look at another screen.",
        "试跑进行中，可以先去看别的页面，稍后再回来。",
      )}
      actions={
        <Button icon="stop" disabled={job?.state !== "running"} action={() => job && stop(job)}>
          {t("Stop", "停止")}
        </Button>
      }
    >
      {job?.progress ? <ProgressView progress={job.progress} /> : <Spinner />}
    </Panel>
  );
}

function Offer(editing: Editing & { failure: ComponentChildren }) {
  const { draft, change, failure } = editing;
  const names = draft.platforms.map(nameOf);
  // A web chat would take an hour or more.
  const quick = draft.platforms.find((entry) => !pluginOf(entry, "platform")?.uses_login);
  const [platform, setPlatform] = useState(quick ? nameOf(quick) : (names[0] ?? ""));
  const given = argumentsFor(draft, platform);
  const quote = useData(
    () => command<{ estimate: Estimated & { questions: number } }>("brand trial", given),
    [platform],
  );
  const send = async () => {
    const job = await post<Job>("commands", {
      command: "brand trial",
      arguments: { ...given, send: true },
    });
    change({ trial: { job: job.id, run: job.run_id } });
  };
  const estimate = quote.error === undefined ? quote.value?.estimate : undefined;
  const label = t("Platform to try", "试跑的平台");
  return (
    <div class="stack">
      {failure && <Banner tone="bad">{failure}</Banner>}
      <Panel
        id="trial"
        title={title}
        note={t(
          "One platform is asked each unbranded question twice. That shows the rivals, the questions that draw no brands, and how many questions you need. It is no part of the trend.",
          "向一个平台把不含品牌名的问题各问两遍，找出竞品和引不出品牌的问题，并估算需要多少问题。试跑不计入趋势。",
        )}
      >
        <div class="form new-client-narrow">
          <Field label={label}>
            <Select
              label={label}
              value={platform}
              set={setPlatform}
              choices={names.map((name) => [name, platformName(name)])}
            />
          </Field>
          {estimate && (
            <Cost
              estimate={estimate}
              questions={estimate.questions}
              platforms={draft.platforms.filter((entry) => nameOf(entry) === platform)}
            />
          )}
          {!estimate && quote.error === undefined && <Spinner />}
        </div>
        {quote.error !== undefined && (
          <div class="stack">
            <Banner
              tone="warn"
              action={<Button action={quote.reload}>{t("Try again", "重试")}</Button>}
            >
              {messageOf(quote.error)}
            </Banner>
          </div>
        )}
      </Panel>
      <Onward {...editing}>
        <Button action={() => change({ step: steps.confirm })}>
          {draft.advice
            ? t("Keep the last trial", "沿用上次的试跑")
            : t("Skip the trial", "跳过试跑")}
        </Button>
        <Button kind="primary" icon="play" disabled={!estimate} action={send}>
          {t("Start the trial", "开始试跑")}
        </Button>
      </Onward>
    </div>
  );
}

export function TrialStep(editing: Editing) {
  const [failure, setFailure] = useState<ComponentChildren>();
  return editing.draft.trial ? (
    <Going {...editing} fail={setFailure} />
  ) : (
    <Offer {...editing} failure={failure} />
  );
}
