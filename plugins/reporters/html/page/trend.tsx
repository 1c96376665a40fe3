import type { Figure } from "./data";
import { h } from "@sounding/dom";
import { showAnswers } from "./drawer";
import { inquiry, leadScopes, type Measured } from "./figures";
import { shownFigures } from "./data";
import { type Section, Tabs } from "./parts";
import { entriesOf, trendChart, trendNote } from "@sounding/trend";
import { say, t } from "@sounding/words";

export function trendSection(study: Measured): Section | false {
  const { metric, report } = study;
  const entries = entriesOf(report.run.history, metric);
  if (entries.length < 2) return false;
  // The file holds only the latest collection's answers.
  const chart = (figure: Figure) =>
    trendChart(
      entries,
      figure,
      (entry) =>
        entry.run_id === report.run.run_id &&
        (() => showAnswers(inquiry(study, figure, entry.group, leadScopes(study)))),
    );
  return {
    id: "trend",
    title: t("Trend", "趋势"),
    note: trendNote(entries, metric),
    body: <Tabs tabs={shownFigures(metric).map((each) => [say(each.label), () => chart(each)])} />,
  };
}
