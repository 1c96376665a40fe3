// Setting up an experiment, in a form or as YAML. Both edit one document.

import { Estimate } from "../estimate";
import { WorkersCheck } from "../team";
import { ExperimentForm, fieldTitle, stillNeeded } from "./form";
import { contentOf, type Draft, fileNameOf, save } from "./saving";
import { registry } from "@sounding/workbench/registry";
import { ApiError, Banner, Button, type Checked, type Experiment, Field, get, h } from "sounding";
import { href, known, Lines, Loaded, messageOf, Panel, pause, type Platform, post } from "sounding";
import { type Problem, type Route, Screen, Segments, Spinner, startRun, t, Text } from "sounding";
import { hasCode, toast, useData, useEffect, useState } from "sounding";

interface Converted {
  document: Experiment;
  yaml: string;
}

async function openDraft(file: string | null): Promise<Draft> {
  if (file === null) {
    const experiment = {
      id: undefined,
      repeat_count: 3,
      ...registry.starters.at(-1),
      language: t("en", "zh"),
    };
    return { experiment, showsYaml: false };
  }
  const { document, yaml, own, version } = await get<Converted & { own: boolean; version: string }>(
    "experiments/load",
    { file },
  );
  const id = document.id ?? file.replace(/^.*\/|\.\w+$/g, "");
  // Under another name, a copy with the schedule would double what is spent.
  if (own && document.schedule) {
    const experiment = { id, ...document, schedule: undefined };
    return { experiment, showsYaml: false, lacksSchedule: true };
  }
  return {
    experiment: { id, ...document },
    yaml,
    showsYaml: false,
    origin: own ? undefined : { file, version, id },
  };
}

/** The draft with both its document and its YAML. */
async function converted(draft: Draft): Promise<Draft> {
  const { document, yaml } = await post<Converted>("experiments/convert", contentOf(draft));
  return {
    ...draft,
    yaml,
    experiment: draft.showsYaml ? { id: draft.origin?.id, ...document } : draft.experiment,
  };
}

/** What is not saved yet outlives a look at another screen, and a new login. */
const unsaved = {
  key: () => `draft ${location.hash}`,
  read: () => JSON.parse(sessionStorage.getItem(unsaved.key()) ?? "null") as Draft | null,
  keep: (draft: Draft) => sessionStorage.setItem(unsaved.key(), JSON.stringify(draft)),
  forget: () => sessionStorage.removeItem(unsaved.key()),
};

/** The server or its database is away, which says nothing of the draft. */
const isPassing = (error: unknown) => hasCode(error, "offline") || hasCode(error, "internal");

/** The server's latest word on the draft. It stays on show, as outdated, until the next. */
function useCheck(draft: Draft, isWanted: boolean) {
  const request = { name: fileNameOf(draft), ...contentOf(draft) };
  const key = JSON.stringify([request, known.version]);
  const [latest, setLatest] = useState<{ key: string; checked?: Checked; error?: unknown }>();
  useEffect(() => {
    const stay = new AbortController();
    const check = async (delay: number) => {
      await pause(delay);
      stay.signal.throwIfAborted();
      return { checked: await post<Checked>("experiments/check", request) };
    };
    const checkUntilAnswered = async () => {
      for (let delay = 300; ; delay = 2000) {
        const outcome = await check(delay).catch((error: unknown) => ({ error }));
        if (stay.signal.aborted) return;
        setLatest({ key, ...outcome });
        if (!("error" in outcome && isPassing(outcome.error))) return;
      }
    };
    if (isWanted) void checkUntilAnswered();
    return () => stay.abort();
  }, [key, isWanted]);
  return isWanted ? { ...latest, isCurrent: latest?.key === key } : { isCurrent: false };
}

function complaintOf(draft: Draft, error: unknown, problem?: Problem): string {
  if (draft.showsYaml) return problem?.detail ?? messageOf(error);
  const title = fieldTitle(draft.experiment, problem?.field);
  return (title === undefined ? "" : title + t(": ", "：")) + messageOf(error);
}

function Editor({
  saved,
  platforms,
  isNew,
}: {
  saved: Draft;
  platforms: Platform[];
  isNew: boolean;
}) {
  const [isRestored, setRestored] = useState(() => unsaved.read() !== null);
  const [draft, setDraft] = useState(() => unsaved.read() ?? saved);
  const [withWorkers, setWithWorkers] = useState(false);
  const { experiment, showsYaml } = draft;
  const needed = showsYaml ? [] : stillNeeded(experiment);
  const { checked, error, isCurrent } = useCheck(draft, needed.length === 0);
  const problem = error instanceof ApiError ? error.problem : undefined;

  const edit = (next: Draft) => {
    setDraft(next);
    unsaved.keep(next);
  };
  const change = (next: Experiment) => edit({ ...draft, experiment: next, yaml: undefined });
  const switchTo = (wantsYaml: boolean) =>
    void converted(draft).then(
      (both) => setDraft({ ...both, showsYaml: wantsYaml }),
      (failure: unknown) => toast(messageOf(failure), "bad"),
    );
  const keep = async () => {
    const latest = showsYaml ? await converted(draft) : draft;
    const origin = await save(latest);
    if (!origin) return undefined;
    unsaved.forget();
    setRestored(false);
    setDraft((now) => ({ ...now, origin }));
    history.replaceState(null, "", href("experiments/edit", { file: origin.file }));
    toast(t(`Saved as ${origin.file}`, `已保存为 ${origin.file}`));
    return origin.file;
  };
  const start = async () => {
    const file = await keep();
    if (file !== undefined) await startRun({ file }, withWorkers);
  };
  const discard = () => {
    unsaved.forget();
    setRestored(false);
    setDraft(saved);
  };
  // While a check is on its way the buttons stay as they are, so that no click is lost. Saving checks again.
  const cannotSave = needed.length > 0 || (isCurrent && error !== undefined);
  const cannotStart = cannotSave || (isCurrent && !withWorkers && checked?.obstacle != null);
  const name = t("Name of the experiment", "实验名称");
  return (
    <Screen
      title={
        isNew && !draft.origin
          ? t("New experiment", "新建实验")
          : t("Edit an experiment", "编辑实验")
      }
      back={[href("experiments"), t("Experiments", "实验")]}
      actions={
        <Segments
          label={t("View", "编辑方式")}
          value={showsYaml}
          set={switchTo}
          choices={[
            [false, t("Form", "表单")],
            [true, "YAML"],
          ]}
        />
      }
    >
      {isRestored && (
        <Banner action={<Button action={discard}>{t("Discard them", "放弃修改")}</Button>}>
          {t("Your unsaved changes are restored.", "已恢复上次未保存的修改。")}
        </Banner>
      )}
      {draft.lacksSchedule && !experiment.schedule && (
        <Banner>
          {t(
            "The original goes on running on its schedule. This copy has none, so that nothing is paid for twice.",
            "原实验仍会定时运行。为避免重复花费，这个副本没有沿用它的定时设置。",
          )}
        </Banner>
      )}
      <div class="with-aside">
        {showsYaml ? (
          <Panel>
            <Lines
              label="YAML"
              isCode
              rows={28}
              value={draft.yaml ?? ""}
              set={(yaml) => edit({ ...draft, yaml })}
            />
          </Panel>
        ) : (
          <ExperimentForm
            experiment={experiment}
            set={change}
            platforms={platforms}
            problem={problem}
            copyOf={saved.origin ? undefined : saved.experiment.id}
            cost={checked?.estimate?.estimated_cost_rmb}
          />
        )}
        <Panel id="estimate" title={t("Estimate", "运行预估")}>
          <div class="form">
            {!showsYaml && (
              <Field label={name} required>
                <Text
                  label={name}
                  value={experiment.id ?? ""}
                  set={(id) => change({ ...experiment, id })}
                />
              </Field>
            )}
            <Button kind="primary" icon="play" disabled={cannotStart} action={start}>
              {t("Save and run", "保存并运行")}
            </Button>
            <Button disabled={cannotSave} action={keep}>
              {t("Save", "保存")}
            </Button>
            {known.session.shared && <WorkersCheck value={withWorkers} set={setWithWorkers} />}
            <div class={isCurrent ? undefined : "outdated"}>
              {needed.length > 0 && (
                <ul class="to-do">
                  {needed.map((step) => (
                    <li>{step}</li>
                  ))}
                </ul>
              )}
              {error !== undefined && (
                <Banner tone="bad">{complaintOf(draft, error, problem)}</Banner>
              )}
              {checked && <Estimate checked={checked} />}
              {needed.length === 0 && !checked && error === undefined && <Spinner />}
            </div>
          </div>
        </Panel>
      </div>
    </Screen>
  );
}

export function SetupScreen({ route }: { route: Route }) {
  const file = route.query.get("file");
  const data = useData(() => Promise.all([openDraft(file), get<Platform[]>("platforms")]), [file]);
  return (
    <Loaded data={data}>
      {([saved, platforms]) => (
        <Editor key={file} saved={saved} platforms={platforms} isNew={file === null} />
      )}
    </Loaded>
  );
}
