// What a comparison says of one metric.

import { type Change, type ChangedGroup, type ComparedMetric } from "../report";
import { type Comparison, differencesBy, type Figure, figuresInOrder } from "../report";
import { type GroupDifference, leading, type Lift, type Side, type Unit } from "../report";
import { amount, isFraction, leadName, questionCount } from "../words";
import { questionType, say, signed, t, unknown } from "../words";
import { Grid } from "./grid";
import { type Section, Tabs, Whisker } from "./parts";
import { type ComponentChildren, Fragment, h } from "preact";

type Line = { name: string; figure: Figure; change: Change; questions?: number };

export const sides = ["before", "after"] as const;
export const sideNames: Record<Side, string> = {
  before: t("Before", "前期"),
  after: t("After", "本期"),
};

/** Better or worse, since a rank that goes up is not good news. */
export function verdictName({ verdict, is_better: isBetter }: Change): string {
  if (verdict === "no_clear_change") return t("No clear change", "无明确变化");
  if (verdict === "not_comparable") return t("Not comparable", "无法比较");
  return isBetter ? t("Better", "变好") : t("Worse", "变差");
}

export const toneOf = ({ is_better: isBetter }: Change) =>
  isBetter === undefined ? "flat" : isBetter ? "good" : "bad";

/** What a table of changes calls its columns, and how it words their values. */
interface Terms extends Record<Side, string> {
  difference: string;
  value: (value: number | null, unit: Unit) => string;
  verdict: (change: Change) => string;
}

const ofTimes: Terms = {
  ...sideNames,
  difference: t("Change, 95% interval", "变化及 95% 区间"),
  value: amount,
  verdict: verdictName,
};

const ofLift: Terms = {
  before: t("Others' change", "其余问题的变化"),
  after: t("Targeted change", "目标问题的变化"),
  difference: t("Lift, 95% interval", "净提升及 95% 区间"),
  value: (value, unit) => (value === null ? unknown : signed(value, unit)),
  verdict: (change) =>
    change.verdict === "no_clear_change" ? t("No clear lift", "无明确净提升") : verdictName(change),
};

/** The sides are two times, two periods or two channels. */
export function termsOf({ channels, periods }: Pick<Comparison, "channels" | "periods">): Terms {
  if (periods) return { ...ofTimes, before: say(periods[0]), after: say(periods[1]) };
  if (!channels) return ofTimes;
  const [before, after] = channels;
  const verdict = (change: Change) => {
    if (change.verdict === "no_clear_change") return t("No clear difference", "无明确差异");
    const better = change.is_better ? after : before;
    return change.is_better === undefined
      ? verdictName(change)
      : t(`Better on ${better}`, `${better} 更好`);
  };
  return {
    before,
    after,
    difference: t("Difference, 95% interval", "差值及 95% 区间"),
    value: amount,
    verdict,
  };
}

const reachOf = ({ change }: Line) =>
  Math.max(...[change.difference ?? 0, ...(change.interval ?? [])].map(Math.abs));

function changeTable(heading: string, lines: Line[], terms: Terms): ComponentChildren {
  const cells = (line: Line) => {
    const { figure, change, questions } = line;
    const { unit } = figure;
    const { difference, interval, p_value: p } = change;
    const peers = lines.filter(
      (other) => other.figure === figure || (isFraction(unit) && isFraction(other.figure.unit)),
    );
    const place = (value: number) => 0.5 + value / (2 * (Math.max(...peers.map(reachOf)) || 1));
    const [low, high] = interval ?? [difference ?? 0, difference ?? 0];
    const tone = toneOf(change);
    return [
      <th class="text">
        {line.name}
        {questions !== undefined && <small>{questionCount(questions)}</small>}
      </th>,
      sides.map((side) => (
        <td data-label={terms === ofTimes ? undefined : terms[side]}>
          {terms.value(change[side], unit)}
        </td>
      )),
      <td class="first">
        {difference === null
          ? unknown
          : signed(difference, unit) + (isFraction(unit) ? t(" pts", " 个百分点") : "")}
        {interval && (
          <small>{interval.map((end) => signed(end, unit)).join(t(" to ", " 至 "))}</small>
        )}
      </td>,
      <td class={`forest ${tone}`}>
        {difference !== null && (
          <Whisker at={place(difference)} low={place(low)} high={place(high)} />
        )}
      </td>,
      <td>{p === null ? unknown : p < 0.001 ? "<0.001" : p.toFixed(3)}</td>,
      <td>
        <span class={`badge ${tone}`}>{terms.verdict(change)}</span>
        {change.why_unclear && <small class="reason">{say(change.why_unclear)}</small>}
      </td>,
    ];
  };
  const labels = [
    terms.before,
    terms.after,
    terms.difference,
    "",
    t("p", "p 值"),
    t("Verdict", "结论"),
  ];
  const headings = [{ label: heading, isText: true }, ...labels.map((label) => ({ label }))];
  return <Grid class="changes" headings={headings} rows={lines} cells={cells} first={30} />;
}

const paragraphs = ([first, ...rest]: string[], kind = "gist") => [
  <p class={kind}>{first}</p>,
  rest.map((sentence) => <p class="finding">{sentence}</p>),
];

function liftSection({ changes, summary }: Lift, figures: Figure[], treated = ""): Section {
  const lines = figures.flatMap((figure) => {
    const change = changes[figure.id];
    return change?.p_value == null ? [] : [{ name: say(figure.label), figure, change }];
  });
  return {
    id: "lift",
    title: t("Did it work?", "投放是否见效"),
    note: t(
      `The targeted questions are those with ${treated}. The lift is their change less that of the others.`,
      `目标问题即标签为“${treated}”的问题。净提升 = 目标问题的变化 − 其余问题的变化。`,
    ),
    body: [
      paragraphs(summary.map(say)),
      lines.length > 0 && changeTable(t("Figure", "指标"), lines, ofLift),
    ],
  };
}

export function changeSections(
  comparison: Comparison,
  metric: ComparedMetric,
  extra: ComponentChildren,
): Section[] {
  const terms = termsOf(comparison);
  const lead = leading(metric);
  const figures = figuresInOrder(metric).filter(({ id }) =>
    sides.some((side) => metric.total.changes[id]?.[side] != null),
  );
  const lineOf = (name: string, figure: Figure, group: ChangedGroup, questions?: number) => {
    const change = group.changes[figure.id];
    return change ? [{ name, figure, change, questions }] : [];
  };
  const breakdown = (
    heading: string,
    groups: ChangedGroup[],
    differences: GroupDifference[],
    nameOf = (name: string) => name,
  ) => {
    const lines = (figure: Figure) =>
      groups.flatMap((group) => lineOf(nameOf(group.name), figure, group, group.questions));
    const table = (figure: Figure) => {
      const difference = differences.find((each) => each.figure === figure.id);
      return (
        <>
          {changeTable(heading, lines(figure), terms)}
          {difference && <p class="note difference">{say(difference.words)}</p>}
        </>
      );
    };
    return <Tabs tabs={figures.map((each) => [say(each.label), () => table(each)])} />;
  };
  const sections: Section[] = [
    {
      id: "summary",
      title: metric.lift
        ? t("All together", "整体变化")
        : comparison.channels
          ? t("Do they differ?", "结论")
          : t("Did it move?", "结论"),
      body: [
        paragraphs(metric.summary.map(say), metric.comparable ? "gist" : "banner partial"),
        extra,
      ],
    },
  ];
  if (metric.lift && metric.comparable)
    sections.unshift(liftSection(metric.lift, figures, comparison.treated));
  if (figures.length === 0) return sections;
  const paired = questionCount(lead.group.questions);
  sections.push({
    id: "figures",
    title: t("Figures", "各项指标"),
    note: t(
      `${leadName(metric)}: ${paired} on both sides.`,
      `${leadName(metric)}，两期共有 ${paired}。`,
    ),
    body: changeTable(
      t("Figure", "指标"),
      figures.flatMap((figure) => lineOf(say(figure.label), figure, lead.group)),
      terms,
    ),
  });
  if (lead.platforms.length > 1) {
    sections.push({
      id: "platforms",
      title: t("By platform", "各平台变化"),
      note: leadName(metric) + t(".", "。"),
      body: breakdown(t("Platform", "平台"), lead.platforms, differencesBy(metric, "platform")),
    });
  }
  if (metric.by_question_type.length > 1) {
    sections.push({
      id: "types",
      title: t("By question type", "按问题类型"),
      body: breakdown(
        t("Type", "类型"),
        metric.by_question_type,
        differencesBy(metric, "question_type"),
        (name) => questionType(metric, name),
      ),
    });
  }
  for (const { name, groups } of metric.by_tag) {
    sections.push({
      id: "tag",
      title: t(`By ${name}`, `按标签“${name}”`),
      body: breakdown(name, groups, differencesBy(metric, "tag", name)),
    });
  }
  return sections;
}
