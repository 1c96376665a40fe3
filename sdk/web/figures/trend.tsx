// A figure across an experiment's collections.

import { isForClient } from "../edition";
import type { Collection, Figure, History, Interval, Metric } from "../report";
import type { TrendEvent, TrendPoint } from "../report";
import { amount, isFraction, leadName, moment, questionCount } from "../words";
import { listed, range, say, sentences, t } from "../words";
import { verdictName } from "./changes";
import { classes, useWidth } from "./parts";
import { h } from "preact";

export type Entry = Collection & TrendPoint;
type Point = { entry: Entry; x: number; value: number; interval: Interval | null | undefined };

const frame = { height: 270, left: 56, top: 30, bottom: 226 };
const widest = 960;
const labelWidth = 88;
const mostChangesTold = 5;
const mostEventsTold = 3;

const changeNames = {
  settings: t("Settings changed", "设置变更"),
  rejudged: t("Judged alike again", "已按相同设置重评"),
  mode: t("Mode changed", "模式变更"),
  platforms: t("Platforms differ", "平台不同"),
  questions: t("Questions or weights differ", "问题或权重不同"),
};

/** What changed at a point, and how the figure moved where the two sides can be compared. */
function changeNote({ collected_at, changed, step }: Entry, { id, unit }: Figure): string {
  const change = step?.changes[id];
  const what = changed.map((each) => changeNames[each]).join(t("; ", "，"));
  const lead = moment(collected_at).day + t(": ", "：") + what + t(".", "。");
  if (changed.includes("settings")) {
    return sentences(
      lead,
      t(
        "Do not compare across it until the earlier runs are judged alike.",
        "按相同设置重新评判之前，两侧的数字不可比较。",
      ),
    );
  }
  if (!step || !change || change.difference === null) return lead;
  const [before, after] = [change.before, change.after].map((value) => amount(value, unit));
  return sentences(
    lead,
    t(
      `On the ${questionCount(step.questions)} that both have, from ${before} to ${after}: ${verdictName(change).toLowerCase()}.`,
      `按两期共有的 ${questionCount(step.questions)}比较，由 ${before} 到 ${after}：${verdictName(change)}。`,
    ),
  );
}

/** Round values from at most 0 to at least the greatest value. */
function ticksFor(values: number[], isShare: boolean): number[] {
  const low = Math.min(0, ...values);
  const high = Math.max(isShare ? 0.05 : low === 0 && !values.some(Boolean) ? 1 : 0, ...values);
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough - 1e-12) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.ceil(high / step - 1e-9) - first + 1;
  return Array.from({ length: count }, (_, at) => (first + at) * step);
}

/** Cuts a list wherever two neighbours do not belong together. */
function stretches<T>(items: T[], joins: (a: T, b: T) => boolean): T[][] {
  const parts: T[][] = [];
  items.forEach((item, at) => {
    const previous = items[at - 1];
    if (previous === undefined || !joins(previous, item)) parts.push([]);
    parts[parts.length - 1]?.push(item);
  });
  return parts;
}

/** The events, gathered by the first collection that came after them. */
function eventsBefore(entries: Entry[], events: TrendEvent[]): [at: number, words: string][] {
  const inOrder = [...events].sort((a, b) => a.date.localeCompare(b.date));
  const placeOf = ({ date }: TrendEvent) =>
    entries.findIndex(({ collected_at }) => moment(collected_at).day >= date);
  return stretches(inOrder, (a, b) => placeOf(a) === placeOf(b)).flatMap((together) => {
    const at = together[0] ? placeOf(together[0]) : -1;
    const told = together
      .slice(0, mostEventsTold)
      .map(({ date, label }) => `${date} ${say(label)}`);
    const more = together.length - told.length;
    const rest = more > 0 ? t(` and ${more} more`, `等 ${together.length} 项`) : "";
    return at < 0 ? [] : [[at, listed(told) + rest]];
  });
}

/** `opener` gives what a click on a point does, if anything. */
export function TrendChart(props: {
  entries: Entry[];
  events: TrendEvent[];
  figure: Figure;
  opener: (entry: Entry) => (() => void) | undefined;
}) {
  const { entries, figure, opener } = props;
  const [holder, width] = useWidth(widest);
  const box = { ...frame, width, right: width - 16 };
  const mostLabels = Math.max(1, Math.floor((box.right - box.left) / labelWidth));
  const { id, unit } = figure;
  const slot = (box.right - box.left) / entries.length;
  const xOf = (at: number) => box.left + slot * (at + 0.5);
  const points = entries.flatMap((entry, at): Point[] => {
    const value = entry.group.values[id];
    return value == null ? [] : [{ entry, x: xOf(at), value, interval: entry.group.intervals[id] }];
  });
  const ticks = ticksFor(
    points.flatMap(({ value, interval }) => [value, ...(interval ?? [])]),
    isFraction(unit),
  );
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const yOf = (value: number) =>
    box.bottom - ((value - low) / (high - low)) * (box.bottom - box.top);
  const path = (part: Point[], valueOf: (point: Point) => number) =>
    part.map((point) => `${point.x},${yOf(valueOf(point))}`);
  const joins = (a: Point, b: Point) => a.entry.series === b.entry.series && b.x - a.x < slot * 1.5;
  const isLabelled = (entry: Entry) =>
    (entries.length - 1 - entries.indexOf(entry)) % Math.ceil(entries.length / mostLabels) === 0;
  const days = new Set(entries.map(({ collected_at }) => moment(collected_at).day));

  const band = (part: Point[]) => {
    const edge = (end: 0 | 1) => path(part, ({ interval, value }) => interval?.[end] ?? value);
    return <polygon class="band" points={[...edge(0), ...edge(1).reverse()].join(" ")} />;
  };
  const dot = ({ entry, x, value, interval }: Point) => {
    const isLatest = entry === entries[entries.length - 1];
    const open = opener(entry);
    const hint = [
      moment(entry.collected_at).day,
      amount(value, unit),
      interval && range(interval, unit),
    ];
    return (
      <g class={isLatest ? "point latest" : "point"} data-run={entry.run_id} onClick={open}>
        <title>{[...hint, !isForClient && entry.run_id].filter(Boolean).join(" · ")}</title>
        {interval && <line x1={x} x2={x} y1={yOf(interval[0])} y2={yOf(interval[1])} />}
        <circle
          class={classes(entry.partial && "partial")}
          cx={x}
          cy={yOf(value)}
          r={isLatest ? 6 : 4}
        />
        {isLabelled(entry) && (
          <text x={x} y={Math.min(yOf(value) - 12, yOf(interval?.[1] ?? value) - 6)}>
            {amount(value, unit)}
          </text>
        )}
      </g>
    );
  };
  const date = (entry: Entry, at: number) => {
    const { day, time } = moment(entry.collected_at);
    return [day, days.size < entries.length ? time : ""].map((text, line) => (
      <text class="date" x={xOf(at)} y={box.bottom + 20 + line * 16}>
        {text}
      </text>
    ));
  };
  const divider = (x: number, entry: Entry, isBreak: boolean) => (
    <g class={isBreak ? "break" : "mark"}>
      <title>{changeNote(entry, figure)}</title>
      <line x1={x} x2={x} y1={box.top - 8} y2={box.bottom} />
      <text x={x} y={box.top - 14}>
        {slot > 110 ? entry.changed.slice(0, 1).map((each) => changeNames[each]) : "▾"}
      </text>
    </g>
  );
  const events = eventsBefore(entries, props.events);
  const flag = ([at, words]: [number, string], index: number) => (
    <g class="event">
      <title>{words}</title>
      <line x1={xOf(at - 0.35)} x2={xOf(at - 0.35)} y1={box.top} y2={box.bottom - 18} />
      <circle cx={xOf(at - 0.35)} cy={box.bottom - 10} r={8} />
      <text x={xOf(at - 0.35)} y={box.bottom - 6}>
        {index + 1}
      </text>
    </g>
  );
  const told = entries.filter(({ changed }) => changed.length > 0).slice(-mostChangesTold);
  return (
    <div ref={holder}>
      <svg viewBox={`0 0 ${box.width} ${box.height}`} role="img" aria-label={say(figure.label)}>
        {ticks.map((tick) => (
          <g class="tick">
            <line x1={box.left} x2={box.right} y1={yOf(tick)} y2={yOf(tick)} />
            <text x={box.left - 8} y={yOf(tick) + 4}>
              {amount(tick, unit).replace(/\.0+(?=%|$)/, "")}
            </text>
          </g>
        ))}
        {stretches(
          points.filter(({ interval }) => interval),
          joins,
        ).map(band)}
        {stretches(points, joins).map((part) => (
          <polyline points={path(part, ({ value }) => value).join(" ")} />
        ))}
        {entries.map((entry, at) => [
          entry.changed.length > 0 &&
            divider(xOf(at - 0.5), entry, entry.series !== entries[at - 1]?.series),
          isLabelled(entry) && date(entry, at),
        ])}
        {events.map(flag)}
        {points.map(dot)}
      </svg>
      {events.map(([, words], index) => (
        <p class="note event">
          <b>{index + 1}</b> {words}
        </p>
      ))}
      {told.map((entry) => (
        <p class="note change">{changeNote(entry, figure)}</p>
      ))}
    </div>
  );
}

export function entriesOf(history: History, metric: Metric): Entry[] {
  return history.flatMap((collection) =>
    collection.metrics
      .filter(({ id }) => id === metric.id)
      .map((point) => ({ ...collection, ...point })),
  );
}

export function trendNote(entries: Entry[], metric: Metric): string {
  return sentences(
    leadName(metric) + t(".", "。"),
    t(
      "One point for each collection; the band is the 95% interval.",
      "每个点是一次采集，色带为 95% 区间。",
    ),
    entries.some(({ series }) => series !== entries[0]?.series) &&
      t(
        "Where the line breaks, the figures on its two sides cannot be compared.",
        "折线断开处，两侧的数字不可直接比较。",
      ),
    entries.some(({ partial }) => partial) &&
      t("A hollow point is a partial run.", "空心点表示该次结果不完整。"),
  );
}
