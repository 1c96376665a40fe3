// A comparison as a client reads it: its words first, and then the figures side by side.

import { sides, termsOf, toneOf } from "@sounding/figures/changes";
import { Grid, textHeading } from "@sounding/figures/grid";
import { Bar, type Section } from "@sounding/figures/parts";
import { type ComparedMetric, type Comparison, figuresInOrder, leading } from "@sounding/report";
import type { Side } from "@sounding/report";
import { amount, isFraction, moment, say, t, unknown } from "@sounding/words";
import { h } from "preact";

const mostCards = 4;

interface OfMetric {
  comparison: Comparison;
  metric: ComparedMetric;
}

/** The first and the last. */
export function daysOf(comparison: Comparison, side: Side): string {
  const all = [...new Set(comparison[side].map((run) => moment(run.collected_at).day))].sort();
  return all.filter((_, at) => at === 0 || at === all.length - 1).join(" – ") || unknown;
}

export const collectionCount = (count: number) =>
  t(`${amount(count)} collection${count === 1 ? "" : "s"}`, `${amount(count)} 次采集`);

/** The leading figures of the later side, each with what it was before. */
export function ChangeCards({ comparison, metric }: OfMetric) {
  const terms = termsOf(comparison);
  const { changes } = leading(metric).group;
  const cards = figuresInOrder(metric).flatMap(({ id, label, unit }) => {
    const change = changes[id];
    if (change?.after == null) return [];
    return (
      <div class="card">
        <span class="label">{say(label)}</span>
        <strong class="value">{amount(change.after, unit)}</strong>
        <small>{terms.before + t(": ", "：") + amount(change.before, unit)}</small>
        <span class={`badge ${toneOf(change)}`}>{terms.verdict(change)}</span>
      </div>
    );
  });
  return <div class="cards changed">{cards.slice(0, mostCards)}</div>;
}

/** The headline on each platform, with a bar for each side. */
export function PlatformBars({ comparison, metric }: OfMetric) {
  const terms = termsOf(comparison);
  const [figure] = figuresInOrder(metric);
  if (!figure || !isFraction(figure.unit)) return null;
  return (
    <div class="paired">
      <h3>{say(figure.label)}</h3>
      {leading(metric).platforms.map(({ name, changes }) => (
        <div>
          <b>{name}</b>
          {sides.map((side) => {
            const value = changes[figure.id]?.[side];
            return (
              <p class={side}>
                <small>{terms[side]}</small>
                <Bar values={value == null ? [] : [value]} />
                <span>{amount(value, figure.unit)}</span>
              </p>
            );
          })}
        </div>
      ))}
    </div>
  );
}

/** What each side pools. */
export function poolTable(comparison: Comparison): Section["body"] {
  const terms = termsOf(comparison);
  const cells = (side: Side) => {
    const runs = comparison[side];
    const sum = (count: "succeeded" | "planned") =>
      amount(runs.reduce((all, { summary }) => all + summary[count], 0));
    const partial = runs.filter((run) => run.partial).length;
    return [
      <th class="text">{terms[side]}</th>,
      <td class="text">{daysOf(comparison, side)}</td>,
      <td>
        {amount(runs.length)}
        {partial > 0 && t(` (${partial} partial)`, `（${partial} 次不完整）`)}
      </td>,
      <td>{`${sum("succeeded")} / ${sum("planned")}`}</td>,
    ];
  };
  const headings = [
    ...[t("Side", "期次"), t("Collected", "采集日期")].map(textHeading),
    { label: t("Collections", "采集次数") },
    { label: t("Answers / planned", "有效回答 / 计划") },
  ];
  return <Grid headings={headings} rows={[...sides]} cells={cells} />;
}
