// A run's figures, and the records behind each.

import { rowButtons } from "./row-actions";
import { filterOf, type Inquiry, looseWarning, scopeLabels } from "@sounding/figures/evidence";
import type { Study } from "@sounding/figures/evidence";
import { boardSections, figureSections, keyFindingSection } from "@sounding/figures/sections";
import { tableSections, trendSection } from "@sounding/figures/sections";
import { Badge, Banner, type ComponentChildren, Dialog, get, go, h, type Metric } from "sounding";
import { metricName, Notices, openDialog, Panel, platformName, RecordList } from "sounding";
import { refresh, type Report, type Section, Segments, t, Tabs, useState } from "sounding";
import { amount, countRecords, Fragment, present, useData, useSignal } from "sounding";

export const SectionPanel = (props: { section: Section; actions?: ComponentChildren }) => {
  const { body, ...heading } = props.section;
  return (
    <Panel {...heading} actions={props.actions}>
      {body}
    </Panel>
  );
};

export const runTrend = (report: Report, metric: Metric) =>
  trendSection(
    metric,
    report,
    ({ run_id }) =>
      () =>
        go(`runs/${run_id}`),
  );

function Evidence(props: { report: Report; metric: Metric; inquiry: Inquiry; close: () => void }) {
  const { report, metric, inquiry } = props;
  const { title, parts, keys, isLoose } = inquiry;
  const [inNumerator, setPart] = useState(true);
  const { platform, query, output_id, ...counted } = filterOf(inquiry);
  const filterFor = (part: boolean) => ({
    platform,
    query,
    output_id,
    // A table may name a record that its metric did not count.
    evidence: output_id
      ? undefined
      : { ...counted, metric: metric.id, in_numerator: parts && part },
  });
  const signal = useSignal();
  const count = (part: boolean) => countRecords(report.run_id, filterFor(part), signal);
  const { value: counts } = useData(
    async () => parts && [await count(true), await count(false)],
    [],
  );
  const tab = (at: 0 | 1) => present([parts?.[at], counts && amount(counts[at])]).join(" ");
  const judge = report.judges?.find(({ id }) => id === metric.judge) ?? report.judges?.[0];
  return (
    <Dialog
      title={title}
      note={scopeLabels(inquiry).join(" · ")}
      shape="drawer"
      onClose={props.close}
    >
      <div class="stack">
        {isLoose && <Banner>{looseWarning}</Banner>}
        {parts && (
          <Segments
            label={title}
            value={inNumerator}
            set={setPart}
            choices={[
              [true, tab(0)],
              [false, tab(1)],
            ]}
          />
        )}
        <RecordList
          run={report.run_id}
          filter={filterFor(inNumerator)}
          judge={judge}
          keys={keys}
          onReviewed={refresh}
        />
      </div>
    </Dialog>
  );
}

function studyOf(report: Report, metric: Metric): Study {
  return {
    metric,
    isOfAnswers: metric.by_question.length > 0,
    platformName,
    inspect: (inquiry) =>
      void openDialog((close) => (
        <Evidence {...{ report, metric, inquiry }} close={() => close()} />
      )),
    fetchRows: async <T,>(table: string | undefined, offset: number) =>
      (await get<{ rows: T[] }>(`runs/${report.run_id}/rows`, { metric: metric.id, table, offset }))
        .rows,
    rowEnd: (table) => rowButtons(report, metric, table),
  };
}

function MetricPanels({
  report,
  metric,
}: {
  report: Report;
  metric: Metric & { corrections: number };
}) {
  const study = studyOf(report, metric);
  const { corrections, traits, notices } = metric;
  const isBoard = traits.form === "board";
  const boards = boardSections(metric);
  const sections = [
    ...(isBoard ? [] : figureSections(study, runTrend(report, metric))),
    ...boards,
    ...tableSections(study, "appendix"),
  ];
  const corrected = corrections > 0 && (
    <Badge tone="info">
      {t(`Uses ${corrections} correction(s)`, `含 ${corrections} 条人工更正`)}
    </Badge>
  );
  return (
    <div class="stack">
      {isBoard && boards.length === 0 && <Notices phrases={notices} />}
      {sections.map((section, at) => (
        <SectionPanel
          key={section.id}
          section={at === 0 && !isBoard ? { ...section, title: metricName(metric) } : section}
          actions={at === 0 && corrected}
        />
      ))}
    </div>
  );
}

export function Figures({ report }: { report: Report }) {
  const { metrics = [] } = report;
  const opening = keyFindingSection(metrics);
  return (
    <>
      {opening && <SectionPanel section={opening} />}
      <Tabs
        tabs={metrics.map((metric) => [
          metricName(metric),
          () => <MetricPanels report={report} metric={metric} />,
        ])}
      />
    </>
  );
}
