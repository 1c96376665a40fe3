import { fileAddress, get, post } from "../api";
import { type Choice, Field, Select } from "../controls";
import { launch } from "../jobs";
import { language } from "../language";
import { when } from "../names";
import { go, href, type Route } from "../route";
import type { Brief } from "../types";
import { Banner, Button, Load, Panel, Screen } from "../ui";
import { NoRuns } from "./runs";
import { allSeries } from "./trends";
import { metricSections, sideNames, sides } from "@sounding/changes";
import { type Child, h } from "@sounding/dom";
import { notices, Tabs } from "@sounding/parts";
import type { ComparedMetric, Comparison, Side } from "@sounding/report";
import { metricName, t } from "@sounding/words";

type Pair = Record<Side, string>;

const compare = ({ before, after }: Pair, more: object = {}) =>
  post<Comparison & { files?: string[] }>("compare", { before: [before], after: [after], ...more });

async function changes(pair: Pair): Promise<Child> {
  const comparison = await compare(pair);
  const [before, after] = sides.map((side) => comparison[side][0]?.run_id);
  if (before && after && before !== pair.before) {
    location.replace(href("compare", { before, after })); // The earlier collection is before.
    return null;
  }
  const rejudge = (
    <Button action={() => launch(`runs/${pair.before}/rejudge`, { like: pair.after })}>
      {t("Rejudge the earlier run", "重新评判前期")}
    </Button>
  );
  const panels = (metric: ComparedMetric) => (
    <div class="stack">
      {!metric.comparable && (
        <Banner tone="warn" action={rejudge}>
          {t(
            "The two runs were judged with different settings. Judge the earlier one as the later was, then compare that.",
            "两期的评判设置不同。请按本期的设置重新评判前期，再与之比较。",
          )}
        </Banner>
      )}
      {metricSections(metric, notices(comparison.notices))
        .filter(({ id }) => metric.comparable || id !== "summary")
        .map(({ id, title, note, body }) => (
          <Panel id={id} title={title} note={note}>
            {body}
          </Panel>
        ))}
    </div>
  );
  return (
    <Tabs tabs={comparison.metrics.map((metric) => [metricName(metric), () => panels(metric)])} />
  );
}

async function download(pair: Pair): Promise<void> {
  const [file] = (await compare(pair, { language })).files ?? [];
  if (file !== undefined) location.assign(fileAddress(pair.after, file));
}

/** The latest runs that have figures, by the time of collection. */
async function measuredRuns(): Promise<Brief[]> {
  const lists = await Promise.all([
    get<Brief[]>("runs", { uses: "metric/brand", limit: 100 }),
    get<Brief[]>("runs"),
  ]);
  return [...new Map(lists.flat().map((run) => [run.run_id, run])).values()]
    .filter(({ headline }) => headline !== null)
    .sort((a, b) => (b.collected_at ?? "").localeCompare(a.collected_at ?? ""));
}

function choiceOf(run: Brief): Choice<string> {
  const { run_id: id, client, experiment, headline } = run;
  const parts = [client, experiment, headline?.traits.target_brand];
  parts.push(when(run.collected_at ?? run.started_at), id.slice(-6));
  const name = parts.filter(Boolean).join(" · ");
  return [id, run.rejudge_of ? name + t(" (rejudged)", "（重新评判）") : name];
}

export async function compareScreen({ query }: Route): Promise<Child> {
  const [runs, all] = await Promise.all([measuredRuns(), allSeries()]);
  const series = all.find(({ previous }) => previous !== null);
  const after = query.get("after") ?? series?.latest.run_id ?? runs[0]?.run_id;
  const { client, run_id: own } = runs.find(({ run_id }) => run_id === after) ?? {};
  const other = runs.find((run) => run.client === client && run.run_id !== own);
  const before = query.get("before") ?? series?.previous ?? other?.run_id;
  const pair = before && after ? { before, after } : undefined;
  const choices = runs.map(choiceOf);
  for (const id of Object.values(pair ?? {}))
    if (!runs.some(({ run_id }) => run_id === id)) choices.push([id, id]);
  return (
    <Screen
      title={t("Compare", "两期对比")}
      note={t(
        "Whether the figures really moved, or only by chance.",
        "指标是真的变了，还是只是随机波动。",
      )}
      actions={
        pair && (
          <Button icon="download" action={() => download(pair)}>
            {t("Download the page", "下载对比报告")}
          </Button>
        )
      }
    >
      {pair ? (
        [
          <Panel>
            <div class="in-pairs">
              <div class="form">
                {sides.map((side) => (
                  <Field label={sideNames[side]}>
                    <Select
                      label={sideNames[side]}
                      value={pair[side]}
                      choices={choices}
                      set={(id) => go("compare", { ...pair, [side]: id })}
                    />
                  </Field>
                ))}
              </div>
            </div>
          </Panel>,
          <Load draw={() => changes(pair)} />,
        ]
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
    </Screen>
  );
}
