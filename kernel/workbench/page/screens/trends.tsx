import { get } from "../api";
import { Select } from "../controls";
import { go, type Route } from "../route";
import type { Report, Series } from "../types";
import { Empty, Panel, Screen } from "../ui";
import { trendPanel } from "./figures";
import { NoRuns, runTable } from "./runs";
import { type Child, h } from "@sounding/dom";
import { metricName, t } from "@sounding/words";

/** Those that were collected for last come first, but brands' are not crowded out by frequent ones. */
export async function allSeries(): Promise<Series[]> {
  const isOfBrand = ({ latest }: Series) => Number(latest.plugins.includes("metric/brand"));
  return (await get<Series[]>("series")).sort((a, b) => isOfBrand(b) - isOfBrand(a));
}

const keyOf = ({ latest: { experiment, client }, subject }: Series) => ({
  experiment,
  client: client ?? "",
  subject,
});

async function trendsOf(series: Series, signal: AbortSignal): Promise<Child> {
  const [report, table] = await Promise.all([
    get<Report>(`runs/${series.latest.run_id}`),
    runTable({ series_of: series.latest.run_id }, signal),
  ]);
  const charts = (report.metrics ?? [])
    .map((metric) =>
      trendPanel({ report, metric, onReviewed: () => undefined }, metricName(metric)),
    )
    .filter((chart) => chart !== false);
  const single = (
    <Panel>
      <Empty icon="trend" title={t("A trend needs a second run", "再运行一次，就能看到趋势")}>
        {t(
          "Run the experiment again, say each week. Each run adds a point.",
          "定期（如每周）重复运行同一个实验，每次运行都会在图上增加一个点。",
        )}
      </Empty>
    </Panel>
  );
  return [
    charts.length > 0 ? charts : single,
    <Panel title={t("Its runs", "历次运行")}>{table}</Panel>,
  ];
}

export async function trendsScreen({ query, signal }: Route): Promise<Child> {
  const all = await allSeries();
  const isAskedFor = (series: Series) =>
    Object.entries(keyOf(series)).every(([name, value]) => (query.get(name) ?? value) === value);
  const shown = all.find(isAskedFor) ?? all[0];
  const nameOf = ({ latest: { client, experiment }, subject }: Series) =>
    [client, experiment, subject].filter(Boolean).join(" · ");
  return (
    <Screen
      title={t("Trends", "趋势")}
      note={t(
        "How an experiment's figures move from run to run.",
        "同一实验的各项指标在历次运行中的变化。",
      )}
      actions={
        shown && (
          <Select
            label={t("Experiment", "实验")}
            value={JSON.stringify(keyOf(shown))}
            choices={all.map((series) => [JSON.stringify(keyOf(series)), nameOf(series)])}
            set={(key) => go("trends", JSON.parse(key) as Record<string, string>)}
          />
        )
      }
    >
      {shown ? (
        await trendsOf(shown, signal)
      ) : (
        <Panel>
          <NoRuns title={t("No figures yet", "还没有可供观察的指标")}>
            {t(
              "A trend appears once an experiment has run twice.",
              "同一个实验运行两次之后，这里就会出现趋势图。",
            )}
          </NoRuns>
        </Panel>
      )}
    </Screen>
  );
}
