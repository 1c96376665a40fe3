// A table of the form `timeline`: a line of ranks for each series.

import type { Table } from "../report";
import { moment, offsetFor, t } from "../words";
import { columnLabel, numberIn, textOf } from "./cells";
import { useWidth } from "./parts";
import { Fragment, h } from "preact";

type Point = { x: number; y: number };

const frame = { height: 470, left: 34, top: 16, bottom: 420 };
const widest = 1040;
const firstSeries = 2;
const colours = 10;
const labelHeight = 18;
const letterWidth = 13;
const rankTicks = [1, 3, 5, 10, 20, 30, 50];
const tickMinutes = [1, 2, 5, 10, 20, 30, 60, 120, 180, 360, 720, 1440, 2880, 10_080, 20_160];

/** At round times of a zone that is some minutes `ahead` of UTC. */
function timeTicks(from: number, to: number, most: number, ahead: number): number[] {
  const step = 60_000 * (tickMinutes.find((each) => (to - from) / each <= most * 60_000) ?? 43_200);
  const offset = -ahead * 60_000;
  const first = Math.ceil((from - offset) / step) * step + offset;
  return Array.from({ length: Math.floor((to - first) / step) + 1 }, (_, at) => first + at * step);
}

/** Moves ascending places apart until labels fit between them, and above the bottom. */
function spread(places: number[]): number[] {
  let last = -Infinity;
  return places
    .map((place) => (last = Math.max(place, last + labelHeight)))
    .map((place, at) => Math.min(place, frame.bottom - (places.length - 1 - at) * labelHeight));
}

/** In the middle, since topics about one brand tend to begin alike. */
function shortened(text: string, longestLabel: number): string {
  const letters = Array.from(text);
  if (letters.length <= longestLabel) return text;
  const head = Math.floor((longestLabel - 1) / 2);
  const tail = letters.length - (longestLabel - 1 - head);
  return `${letters.slice(0, head).join("")}…${letters.slice(tail).join("")}`;
}

/** The series that are `marked` get bold lines. */
export function Timeline({ table, marked }: { table: Table; marked: Set<string> }) {
  const { columns, rows, title } = table;
  const [holder, width] = useWidth(widest);
  const labelRoom = Math.min(270, width * 0.45);
  const box = { ...frame, width, right: width - labelRoom };
  const times = rows.map(([time]) => Date.parse(textOf(time)));
  const [from, to] = [Math.min(...times), Math.max(...times)];
  if (!(to > from)) return <p class="empty">{t("None.", "无。")}</p>;
  const ahead = offsetFor(textOf(rows[0]?.[0]));
  const ranks = rows.flatMap((row) => row.slice(firstSeries).map((cell) => numberIn(cell) ?? 1));
  const lowest = ranks.reduce((a, b) => Math.max(a, b), 10);
  const xOf = (time = from) => box.left + ((time - from) / (to - from)) * (box.right - box.left);
  // The top of the board gets the most room.
  const yOf = (rank: number) =>
    box.top + ((Math.sqrt(rank) - 1) / (Math.sqrt(lowest) - 1)) * (box.bottom - box.top);

  const series = columns
    .slice(firstSeries)
    .map((column, index) => {
      const stretches: Point[][] = [[]];
      let rank = lowest;
      rows.forEach((row, at) => {
        const cell = numberIn(row[firstSeries + index]);
        if (cell === null || row[1] != null) stretches.push([]);
        if (cell === null) return;
        rank = cell;
        stretches[stretches.length - 1]?.push({ x: xOf(times[at]), y: yOf(cell) });
      });
      const hasLeft = numberIn(rows.at(-1)?.[firstSeries + index]) === null;
      return {
        name: columnLabel(column),
        rank,
        hasLeft,
        parts: stretches.filter(({ length }) => length),
      };
    })
    .sort((a, b) => a.rank - b.rank);
  const labelPlaces = spread(series.map(({ rank }) => yOf(rank)));

  const line = ({ name, rank, hasLeft, parts }: (typeof series)[number], at: number) => (
    <g class={`series colour-${at % colours}${marked.has(name) ? " marked" : ""}`}>
      <title>{name}</title>
      {parts.map((part) => [
        <polyline points={part.map(({ x, y }) => `${x},${y}`).join(" ")} />,
        [part[0], part[part.length - 1]].map((end) => <circle cx={end?.x} cy={end?.y} r={3} />),
      ])}
      <line x1={box.right + 6} y1={yOf(rank)} x2={box.right + 20} y2={labelPlaces[at]} />
      <text
        x={box.right + 24}
        y={(labelPlaces[at] ?? 0) + 4}
      >{`${hasLeft ? "×" : rank}  ${shortened(name, Math.floor((labelRoom - 44) / letterWidth))}`}</text>
    </g>
  );
  const gaps = rows.flatMap(([, gap], at) =>
    gap != null && at > 0 ? [[xOf(times[at - 1]), xOf(times[at])] as const] : [],
  );
  const timeTick = (time: number) => {
    const { day, time: clock } = moment(new Date(time).toISOString(), ahead);
    return [clock, day.slice(5)].map((text, row) => (
      <text x={xOf(time)} y={box.bottom + 22 + row * 15}>
        {text}
      </text>
    ));
  };
  return (
    <>
      <p class="note">
        {t("The top ten, and the matches in bold lines.", "当前前十名，粗线为命中的话题。")}
        {series.some(({ hasLeft }) => hasLeft) &&
          t(" × marks a topic that has left the board.", "× 表示已下榜。")}
        {gaps.length > 0 && t(" Nobody was watching in the grey parts.", "灰色区域为监测中断。")}
      </p>
      <div ref={holder}>
        <svg
          class="timeline"
          viewBox={`0 0 ${box.width} ${box.height}`}
          role="img"
          aria-label={textOf(title ?? "")}
        >
          {gaps.map(([left, right]) => (
            <rect class="gap" x={left} y={0} width={right - left} height={box.bottom + 6} />
          ))}
          {rankTicks
            .filter((rank) => rank <= lowest)
            .map((rank) => (
              <g class="tick">
                <line x1={box.left} x2={box.right} y1={yOf(rank)} y2={yOf(rank)} />
                <text x={box.left - 10} y={yOf(rank) + 4}>
                  {rank}
                </text>
              </g>
            ))}
          {timeTicks(from, to, Math.max(2, (box.right - box.left) / 90), ahead).map(timeTick)}
          {series.map(line)}
        </svg>
      </div>
    </>
  );
}
