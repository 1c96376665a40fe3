import { language } from "../language";
import { SectionPanel } from "./run/figures";
import { NoRuns } from "./runs";
import { allSeries } from "./trends";
import { changeSections, sideNames, sides } from "@sounding/figures/changes";
import type { ComparedMetric, Comparison, Side } from "@sounding/report";
import { Banner, type Brief, Button, type Choice, Field, fileAddress, Fragment } from "sounding";
import { get, go, h, href, launch, Loaded, metricName, Notices, Panel, post } from "sounding";
import { may, platformName } from "sounding";
import { present, type Route, Screen, Select, t, Tabs, useData, when } from "sounding";

/** Two runs, or the two platforms `first` and `second` of the later one. */
type Pair = Record<Side | "treated" | "first" | "second", string>;

const isOfChannels = ({ first, second }: Pair) => first !== "" && second !== "";

const addressOf = (pair: Pair) =>
  Object.fromEntries(Object.entries(pair).filter(([, value]) => value !== ""));

function compare(pair: Pair, more: object = {}) {
  const { before, after, treated, first, second } = pair;
  const asked = isOfChannels(pair)
    ? { before: [after], platforms: [first, second] }
    : { before: [before], treated };
  return post<Comparison & { files?: string[] }>("compare", { after: [after], ...asked, ...more });
}

function Changes({ pair }: { pair: Pair }) {
  const data = useData(async () => {
    const comparison = await compare(pair);
    const [before, after] = sides.map((side) => comparison[side][0]?.run_id);
    // The earlier collection is before.
    if (before && after && before !== pair.before && !isOfChannels(pair))
      location.replace(href("compare", addressOf({ ...pair, before, after })));
    return comparison;
  }, [pair]);
  const rejudge = (
    <Button action={() => launch(`runs/${pair.before}/rejudge`, { like: pair.after })}>
      {t("Rejudge the earlier run", "重新评判前期")}
    </Button>
  );
  const panels = (comparison: Comparison, metric: ComparedMetric) => (
    <div class="stack">
      {!metric.comparable && (
        <Banner tone="warn" action={may("analyst") && rejudge}>
          {t(
            "The two runs were judged with different settings. Judge the earlier one as the later was, then compare that.",
            "两期的评判设置不同。请按本期的设置重新评判前期，再与之比较。",
          )}
        </Banner>
      )}
      {changeSections(comparison, metric, <Notices phrases={comparison.notices} />)
        .filter(({ id }) => metric.comparable || id !== "summary")
        .map((section) => (
          <SectionPanel section={section} />
        ))}
    </div>
  );
  return (
    <Loaded data={data}>
      {(comparison) => (
        <Tabs
          tabs={comparison.metrics.map((metric) => [
            metricName(metric),
            () => panels(comparison, metric),
          ])}
        />
      )}
    </Loaded>
  );
}

async function download(pair: Pair): Promise<void> {
  const [file] = (await compare(pair, { language })).files ?? [];
  if (file !== undefined) location.assign(fileAddress(pair.after, file));
}

/** The runs that have figures, by the time of collection: the latest, and those of the first series. */
async function candidates() {
  const series = await allSeries();
  const lists = await Promise.all([
    get<Brief[]>("runs"),
    ...series
      .slice(0, 10)
      .map(({ latest }) => get<Brief[]>("runs", { series_of: latest.run_id, limit: 30 })),
  ]);
  const runs = [...new Map(lists.flat().map((run) => [run.run_id, run])).values()]
    .filter(({ headline }) => headline !== null)
    .sort((a, b) => (b.collected_at ?? "").localeCompare(a.collected_at ?? ""));
  return { runs, series: series.find(({ previous }) => previous !== null) };
}

function choiceOf(run: Brief): Choice<string> {
  const { run_id: id, client, experiment, headline } = run;
  const time = when(run.collected_at ?? run.started_at);
  const names = new Set([client, experiment, headline?.subject]);
  const name = present([time, ...names, id.slice(-6)]).join(" · ");
  return [id, run.rejudge_of ? name + t(" (rejudged)", "（重新评判）") : name];
}

/** What else can be asked of the later run: a lift for each tag's value, and its platforms in pairs. */
function Question({ pair }: { pair: Pair }) {
  const { value: { platforms: names = [], tags = {} } = {} } = useData(
    () => get<{ platforms: string[]; tags: Record<string, string[]> }>(`runs/${pair.after}/groups`),
    [pair.after],
  );
  const plain = { treated: "", first: "", second: "" };
  const lifts = Object.entries(tags).flatMap(([name, values]) =>
    values.map((value) => `${name}=${value}`),
  );
  const choices: Choice<typeof plain>[] = [
    [plain, t("Did the figures move?", "指标是否有变化")],
    ...[...new Set(present([...lifts, pair.treated]))].map((treated): Choice<typeof plain> => [
      { ...plain, treated },
      t(
        `Did questions with ${treated} do better than the rest?`,
        `“${treated}”的问题是否比其余问题提升更多`,
      ),
    ]),
    ...names.flatMap((first, at) =>
      names.slice(at + 1).map((second): Choice<typeof plain> => {
        const [one, other] = [platformName(first), platformName(second)];
        return [
          { ...plain, first, second },
          t(
            `Do ${one} and ${other} differ in the later run?`,
            `本期 ${one} 与 ${other} 是否有差异`,
          ),
        ];
      }),
    ),
  ];
  const [chosen] = choices.find(([{ treated, first, second }]) =>
    [treated === pair.treated, first === pair.first, second === pair.second].every(Boolean),
  ) ?? [plain];
  const label = t("Question to answer", "要回答的问题");
  return (
    <Field label={label}>
      <Select
        label={label}
        value={chosen}
        choices={choices}
        set={(asked) => go("compare", addressOf({ ...pair, ...asked }))}
      />
    </Field>
  );
}

function Sides({ pair, runs }: { pair: Pair; runs: Brief[] }) {
  const choices = runs.map(choiceOf);
  for (const id of new Set([pair.before, pair.after]))
    if (!runs.some(({ run_id }) => run_id === id)) choices.push([id, id]);
  return (
    <Panel>
      <div class="in-pairs">
        <div class="form">
          {sides.map((side) => (
            <Field label={sideNames[side]}>
              <Select
                label={sideNames[side]}
                value={pair[side]}
                choices={choices}
                set={(id) => go("compare", addressOf({ ...pair, [side]: id }))}
              />
            </Field>
          ))}
          <Question pair={pair} />
        </div>
      </div>
    </Panel>
  );
}

export function CompareScreen({ route: { query } }: { route: Route }) {
  const data = useData(candidates, []);
  const { runs = [], series } = data.value ?? {};
  const after = query.get("after") ?? series?.latest.run_id ?? runs[0]?.run_id;
  const { client, run_id: own } = runs.find(({ run_id }) => run_id === after) ?? {};
  const other = runs.find((run) => run.client === client && run.run_id !== own);
  const before = query.get("before") ?? series?.previous ?? other?.run_id;
  const [treated = "", first = "", second = ""] = ["treated", "first", "second"].map(
    (name) => query.get(name) ?? "",
  );
  const pair = after ? { before: before ?? after, after, treated, first, second } : undefined;
  const isReady = pair !== undefined && (pair.before !== pair.after || isOfChannels(pair));
  return (
    <Screen
      title={t("Compare", "两期对比")}
      note={t(
        "Whether the figures really moved, or only by chance.",
        "指标是真的变了，还是只是随机波动。",
      )}
      actions={
        isReady &&
        may("analyst") && (
          <Button icon="download" action={() => download(pair)}>
            {t("Download the page", "下载对比报告")}
          </Button>
        )
      }
    >
      <Loaded data={data}>
        {() => (
          <>
            {pair && <Sides pair={pair} runs={runs} />}
            {isReady ? (
              <Changes pair={pair} />
            ) : (
              <Panel>
                <NoRuns title={t("A comparison needs two runs", "需要两次运行才能对比")}>
                  {t(
                    "Run an experiment before and after a change.",
                    "在投放或调整的前后各运行一次实验，即可在此比较。",
                  )}
                </NoRuns>
              </Panel>
            )}
          </>
        )}
      </Loaded>
    </Screen>
  );
}
