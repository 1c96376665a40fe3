// Any metric's figures, drawn from their descriptions.

import { platformName } from "../names";
import { go } from "../route";
import type { Report } from "../types";
import { Badge, Panel } from "../ui";
import { figureParts, ofType, type Scope, showEvidence, type Study, withTag } from "./evidence";
import { LongGrid, tablePanel } from "./tables";
import { type Child, h } from "@sounding/dom";
import { Grid, notices, Tabs, valueAndInterval } from "@sounding/parts";
import { cardFigures, type Figure, type Group, leading, shownFigures } from "@sounding/report";
import { entriesOf, trendChart, trendNote } from "@sounding/trend";
import { amount, leadName, metricName, questionCount } from "@sounding/words";
import { questionType, range, say, sentences, t } from "@sounding/words";

export const leadScopes = ({ metric }: Study): Scope[] =>
  metric.lead === null ? [] : [ofType(metric.lead, leadName(metric))];

function opener(study: Study, figure: Figure, group: Group, scopes: Scope[]): () => void {
  const title = `${say(figure.label)} ${amount(group.values[figure.id], figure.unit)}`;
  return () => showEvidence(study, title, scopes, figureParts(study, figure.id));
}

function card(study: Study, figure: Figure, group: Group): Child {
  const { id, label, definition } = figure;
  return (
    <button
      class="card"
      data-figure={id}
      title={say(definition)}
      onclick={opener(study, figure, group, leadScopes(study))}
    >
      <span class="label">{say(label)}</span>
      {valueAndInterval(figure, group)}
    </button>
  );
}

function overview(study: Study, corrections: number): Child {
  const { metric } = study;
  const { group } = leading(metric);
  const cards = cardFigures(metric, group).map((figure) => card(study, figure, group));
  const [records, questions] = [amount(group.responses), questionCount(group.questions)];
  const note = sentences(
    metric.by_question.length === 0
      ? t(`From ${records} records.`, `基于 ${records} 条记录。`)
      : t(
          `${leadName(metric)}: ${records} answers to ${questions}.`,
          `${leadName(metric)}，共 ${questions}、${records} 条回答。`,
        ),
    t("Click any figure for the text behind it.", "点击任一数字，可查看对应的原文。"),
  );
  const corrected = corrections > 0 && (
    <Badge tone="info">
      {t(`Uses ${corrections} correction(s)`, `含 ${corrections} 条人工更正`)}
    </Badge>
  );
  return (
    <Panel id="overview" title={metricName(metric)} note={note} actions={corrected}>
      <div class={`cards across-${[4, 5, 3].find((count) => cards.length % count === 0) ?? 4}`}>
        {cards}
      </div>
      {notices(metric.notices)}
    </Panel>
  );
}

export function trendPanel(study: Study, title = t("Trend", "趋势")): Element | false {
  const { metric, report } = study;
  const entries = entriesOf(report.history ?? [], metric);
  const chart = (figure: Figure) =>
    trendChart(entries, figure, (entry) => () => go(`runs/${entry.run_id}`));
  return (
    entries.length > 1 &&
    metric.figures.length > 0 && (
      <Panel id="trend" title={title} note={trendNote(entries, metric)}>
        <Tabs
          tabs={shownFigures(metric).map((figure) => [say(figure.label), () => chart(figure)])}
        />
      </Panel>
    )
  );
}

function groupColumns(study: Study, heading: string, scopesOf: (group: Group) => Scope[]) {
  const figures = shownFigures(study.metric);
  const cells = (group: Group) => {
    const scopes = scopesOf(group);
    const cell = (figure: Figure, at: number) => {
      const interval = group.intervals[figure.id];
      return (
        <td class={at === 0 && "first"}>
          <button class="ask" onclick={opener(study, figure, group, scopes)}>
            {amount(group.values[figure.id], figure.unit)}
            {interval && <small>{range(interval, figure.unit).replace(/%? – /, "–")}</small>}
          </button>
        </td>
      );
    };
    return [
      <th class="text">{scopes.at(-1)?.label}</th>,
      <td>{amount(group.responses)}</td>,
      figures.map(cell),
    ];
  };
  const labels = [t("Records", "记录数"), ...figures.map(({ label }) => say(label))];
  return {
    cells,
    class: "groups",
    headings: [{ label: heading, isText: true }, ...labels.map((label) => ({ label }))],
  };
}

function breakdown(study: Study): Child {
  const { metric } = study;
  const { platforms } = leading(metric);
  const tab = (
    title: string,
    rows: Group[],
    scopesOf: (group: Group) => Scope[],
    leftOut?: number,
  ) =>
    rows.length > 1 &&
    ([
      title,
      () => <Grid {...groupColumns(study, title, scopesOf)} rows={rows} leftOut={leftOut} />,
    ] as const);
  const question = t("Question", "问题");
  const byQuestion = () => (
    <LongGrid
      {...groupColumns(study, question, ({ name }) => [{ label: name, filter: { query: name } }])}
      study={study}
      rows={metric.by_question}
      leftOut={metric.by_question_left_out}
    />
  );
  const tabs = [
    tab(t("Platform", "平台"), platforms, ({ name }) => [
      ...leadScopes(study),
      { label: platformName(name), filter: { platform: name } },
    ]),
    metric.by_question.length > 1 && ([question, byQuestion] as const),
    tab(t("Type of question", "问题类型"), metric.by_question_type, ({ name }) => [
      ofType(name, questionType(name)),
    ]),
    ...metric.by_tag.map((tag) =>
      tab(tag.name, tag.groups, ({ name }) => [withTag(tag.name, name)], tag.groups_left_out),
    ),
  ].filter((each) => each !== false);
  return (
    tabs.length > 0 && (
      <Panel
        id="groups"
        title={t("In detail", "分组表现")}
        note={t("Small print is the 95% interval.", "数字下方的小字为 95% 区间。")}
      >
        <Tabs tabs={tabs.map(([title, show]) => [title, show])} />
      </Panel>
    )
  );
}

export function figurePanels(report: Report, onReviewed: () => void): Child {
  const metrics = report.metrics ?? [];
  const panels = (metric: (typeof metrics)[number]) => {
    const study = { report, metric, onReviewed };
    const hasFigures = metric.figures.length > 0;
    return (
      <div class="stack">
        {hasFigures ? overview(study, metric.corrections) : notices(metric.notices)}
        {trendPanel(study)}
        {hasFigures && breakdown(study)}
        {metric.tables.map(
          (table) => table.rows.length > 0 && tablePanel(study, table, leadScopes(study)),
        )}
      </div>
    );
  };
  return (
    metrics.length > 0 && (
      <Tabs tabs={metrics.map((metric) => [metricName(metric), () => panels(metric)])} />
    )
  );
}
