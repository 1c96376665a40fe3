// All that a page shows of a metric, in order.

import { type Figure, type History, type Metric, shownFigures, type Table } from "../report";
import { say, t } from "../words";
import { rowsOf, tableTitle, textOf } from "./cells";
import type { Study } from "./evidence";
import { groupSection, Overview, platformSection, questionSection } from "./groups";
import { Notices, present, type Section, Tabs } from "./parts";
import { Ranking } from "./ranking";
import { tableSection } from "./tables";
import { Timeline } from "./timeline";
import { entriesOf, type Entry, TrendChart, trendNote } from "./trend";
import { h } from "preact";

const isOfBoard = ({ form }: Table) => form === "ranking" || form === "timeline";

/** `opener` gives what a click on a point does, if anything. */
export function trendSection(
  metric: Metric,
  { history = [], metrics = [] }: { history?: History; metrics?: Metric[] },
  opener: (entry: Entry, figure: Figure) => (() => void) | undefined,
): Section | false {
  const entries = entriesOf(history, metric);
  if (entries.length < 2 || metric.figures.length === 0) return false;
  const events = metrics.flatMap((each) => each.events ?? []);
  const chart = (figure: Figure) => (
    <TrendChart
      entries={entries}
      events={events}
      figure={figure}
      opener={(entry) => opener(entry, figure)}
    />
  );
  return {
    id: "trend",
    title: t("Trend", "趋势"),
    note: trendNote(entries, metric),
    body: <Tabs tabs={shownFigures(metric).map((each) => [say(each.label), () => chart(each)])} />,
  };
}

/** What a report opens with. */
export function keyFindingSection(metrics: Metric[]): Section | false {
  const findings = metrics.flatMap(({ key_findings: own = [] }) => own);
  return (
    findings.length > 0 && {
      id: "key-findings",
      title: t("Key findings", "主要发现"),
      body: (
        <ol class="key-findings">
          {findings.map((finding) => (
            <li>{say(finding)}</li>
          ))}
        </ol>
      ),
    }
  );
}

export const tableSections = (study: Study, placement: Table["placement"]) =>
  present(
    study.metric.tables
      .filter((table) => !isOfBoard(table) && (table.placement ?? "middle") === placement)
      .map((table) => tableSection(study, table)),
  );

const overviewSection = (study: Study): Section => ({
  id: "overview",
  title: t("Overview", "概览"),
  body: <Overview study={study} />,
});

/** For a metric of the form `list`: its tables, and then its figures. */
export const listSections = (study: Study): Section[] => [
  ...(["first", "middle", "last"] as const).flatMap((placement) => tableSections(study, placement)),
  overviewSection(study),
];

/** From the overview to the last table, without the appendix and the board. */
export const figureSections = (study: Study, trend: Section | false): Section[] =>
  present([
    overviewSection(study),
    trend,
    ...tableSections(study, "first"),
    platformSection(study),
    ...tableSections(study, "middle"),
    groupSection(study),
    questionSection(study),
    ...tableSections(study, "last"),
  ]);

/** The tables of the forms `ranking` and `timeline`: the matches, the chart and then the lists. */
export function boardSections({ tables, notices, traits }: Metric): Section[] {
  const board = tables.find(({ form }) => form === "ranking");
  const matches = board ? rowsOf(board).filter((row) => row.matches != null) : [];
  const marked = new Set(matches.map((row) => textOf(row.topic)));
  const section = (table: Table): Section => ({
    id: table.id,
    title: tableTitle(table),
    body:
      table.form === "timeline" ? (
        <Timeline table={table} marked={marked} />
      ) : (
        [
          <Ranking table={table} />,
          table === board && traits.form === "board" && <Notices phrases={notices} />,
        ]
      ),
  });
  const none = t(
    "No topic on this board names what is watched.",
    "本次榜单中没有话题命中追踪的品牌或关键词。",
  );
  return present([
    board?.columns.some(({ id }) => id === "matches") && {
      id: "matches",
      title: t("Matches", "命中的话题"),
      body:
        matches.length > 0 ? <Ranking table={board} rows={matches} /> : <p class="empty">{none}</p>,
    },
    ...["timeline", "ranking"].flatMap((form) =>
      tables.filter((each) => each.form === form).map(section),
    ),
  ]);
}
