// An experiment as a form, which shows every step that will run.

import { Platforms } from "./platforms";
import { Questions } from "./questions";
import { type Editing, entriesIn, formOf, kindOfList, type List, stepOf, Steps } from "./steps";
import { Banner, Button, type Entry, type Experiment, h, type Hints, known } from "sounding";
import { nameOf, Panel, platformName, pluginOf, present, SchemaForm, t } from "sounding";
import { ScheduleField, titleOf, useState, withMember } from "sounding";

const lists = Object.keys(kindOfList) as List[];

const scheduleTitle = t("Schedule", "定时运行");

const settingHints: Hints = {
  client: {
    label: t("Client", "客户"),
    help: t(
      "Keeps its runs and trends apart from other clients'.",
      "不同客户的运行记录和趋势互不相混。",
    ),
    placeholder: t("None", "不填"),
  },
  repeat_count: {
    label: t("Times to ask each question", "每个问题提问次数"),
    help: t(
      "Answers vary, so more times give narrower intervals.",
      "AI 的回答有随机性，次数越多，区间越窄。",
    ),
    placeholder: "1",
  },
  thinking_mode: {
    label: t("Thinking", "思考模式"),
    choices: [
      ["quick", t("Quick", "快速")],
      ["deep", t("Deep", "深度思考")],
    ],
  },
  budget: {
    label: t("Budget, in CNY", "预算上限（元）"),
    help: t(
      "The run stops before it would cost more.",
      "达到上限前会自动停止，之后可追加预算继续。",
    ),
    placeholder: t("None", "不限"),
  },
  language: {
    label: t("Language of the reports", "报告语言"),
    choices: [
      ["zh", "中文"],
      ["en", "English"],
    ],
  },
};

function parameterTitle(entry: Entry, list: List, name: string): string | undefined {
  const plugin = pluginOf(entry, kindOfList[list]);
  const rule = plugin?.params.properties?.[name];
  return plugin && rule && (formOf(plugin).hints?.[name]?.label ?? titleOf(name, rule));
}

/** What the form calls the place that a JSON pointer names. */
export function fieldTitle(experiment: Experiment, pointer = ""): string | undefined {
  const [, top = "", place, , parameter = ""] = pointer.split("/");
  if (top === "dataset" || top === "inputs") return t("Questions", "问题");
  if (top === "schedule") return scheduleTitle;
  const entry = (experiment[top] as Entry[] | undefined)?.[Number(place)];
  const list = lists.find((each) => each === top);
  if (entry === undefined) return settingHints[top]?.label;
  if (!list) return platformName(nameOf(entry));
  return parameterTitle(entry, list, parameter) ?? pluginOf(entry, kindOfList[list])?.title;
}

/** What the form still needs, before the server has anything to check. */
export function stillNeeded(experiment: Experiment): string[] {
  const { platforms = [], sources = [], inputs, dataset } = experiment;
  const asks = platforms.length > 0 || sources.length === 0;
  const parameters = lists.flatMap((list) =>
    entriesIn(experiment, list).flatMap((entry) =>
      (pluginOf(entry, kindOfList[list])?.params.required ?? [])
        .filter((name) => stepOf(entry).params?.[name] === undefined)
        .map((name) => parameterTitle(entry, list, name) ?? name),
    ),
  );
  return present([
    ...parameters.map((title) => t(`Fill in: ${title}`, `填写${title}`)),
    asks && !inputs && !dataset && t("Add questions", "添加问题"),
    asks && platforms.length === 0 && t("Choose a platform", "选择至少一个平台"),
    !experiment.id?.trim() && t("Name the experiment", "为实验命名"),
  ]);
}

function Settings({ experiment, set, problem }: Editing) {
  const defaults: Experiment = { thinking_mode: "quick", language: "zh" };
  const properties = Object.fromEntries(
    Object.keys(settingHints).map((name) => [
      name,
      { ...known.experiment.properties?.[name], default: defaults[name] },
    ]),
  );
  return (
    <Panel id="settings" title={t("Sampling", "采样设置")}>
      <div class="in-pairs">
        <SchemaForm
          schema={{ properties }}
          values={experiment}
          hints={settingHints}
          set={set}
          problem={problem}
        />
      </div>
    </Panel>
  );
}

/** `copyOf` is the id of the experiment that this is a copy of, and `cost` that of one run. */
export function ExperimentForm(props: Editing & { copyOf?: string; cost?: number | null }) {
  const { experiment, set } = props;
  const [dropped, setDropped] = useState<Entry[]>();
  // Whoever has a copy ask real platforms hardly means to mix the original's records into the figures.
  const setPlatforms = (next: Experiment) => {
    const { sources = [], platforms = [] } = experiment;
    const drops = props.copyOf && !dropped && sources.length > 0 && platforms.length === 0;
    if (!drops) {
      set(next);
      return;
    }
    setDropped(sources);
    // Under the same name, the original's runs would be the first points of its trend.
    set({
      ...withMember(next, "sources", undefined),
      id: next.id === props.copyOf ? undefined : next.id,
    });
  };
  const restore = () => {
    set({ ...experiment, sources: [...(dropped ?? []), ...(experiment.sources ?? [])] });
    setDropped([]);
  };
  return (
    <div class="stack">
      <Steps {...props} list="judges" title={t("Judges", "评判器")} />
      <Questions {...props} />
      <Platforms {...props} set={setPlatforms} />
      {!!dropped?.length && (
        <Banner action={<Button action={restore}>{t("Keep them", "仍然保留")}</Button>}>
          {t(
            "The sources of the original were removed from this copy, so that its figures come from the platforms alone.",
            "已从副本中移除原实验的数据源，指标将只来自所选平台的回答。",
          )}
        </Banner>
      )}
      <Steps
        {...props}
        list="sources"
        title={t("Sources", "数据源")}
        note={t(
          "Records from files or sites. They count in the figures beside the platforms' answers.",
          "来自文件或网站的记录，会与各平台的回答一起计入指标。",
        )}
      />
      <Settings {...props} />
      <Panel
        id="schedule"
        title={scheduleTitle}
        note={t(
          "Once it is saved, the workbench runs it by itself, also while this page is closed.",
          "保存后由工作台自动运行，关闭本页也不影响。",
        )}
      >
        <ScheduleField
          value={experiment.schedule}
          set={(schedule) => set(withMember(experiment, "schedule", schedule))}
          cost={props.cost}
        />
      </Panel>
      <Steps {...props} list="metrics" title={t("Metrics", "指标")} />
      <Steps {...props} list="reporters" title={t("Reporters", "报告器")} />
    </div>
  );
}
