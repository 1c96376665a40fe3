// Small pieces that the reports and the workbench share. parts.css and figures.css style them.

import { type Child, fill, h } from "./dom";
import type { Figure, Group, Phrase, Span } from "./report";
import { amount, isFraction, range, say, t } from "./words";

export interface Section {
  id: string;
  title: string;
  note?: string;
  body: Child;
}

export function notices(phrases: Phrase[]): Child {
  if (phrases.length === 0) return null;
  return (
    <ul class="notices">
      {phrases.map((phrase) => (
        <li>{say(phrase)}</li>
      ))}
    </ul>
  );
}

function webAddress(text: string): URL | null {
  try {
    return /^https?:\/\//i.test(text) ? new URL(text) : null;
  } catch {
    return null;
  }
}

/** Anything but an http or https address stays text. */
export function link(url: string, label = url): Child {
  const address = webAddress(url);
  if (!address) return label;
  return (
    <a href={address.href} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  );
}

export function Tabs(props: { tabs: [label: string, show: () => Child][]; first?: number }) {
  const panel = <div />;
  const select = (chosen: number) => {
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(at === chosen)));
    fill(panel, props.tabs[chosen]?.[1]());
  };
  const buttons = props.tabs.map(([label], at) => (
    <button onclick={() => select(at)}>{label}</button>
  ));
  select(props.first ?? 0);
  return (
    <div>
      {buttons.length > 1 && <div class="tabs">{buttons}</div>}
      {panel}
    </div>
  );
}

/** Draws the first items into `into`, and gives the line that says so and draws more. */
export function pager<T>(
  items: T[],
  into: Element,
  draw: (item: T, index: number) => Element,
  options: { first: number; step: number; leftOut?: number; pinned?: (item: T) => boolean },
): Element {
  const { first, step, leftOut = 0, pinned } = options;
  const line = <p class="pager" />;
  const drawn: Element[] = [];
  const show = (count: number) => {
    const shown = items.flatMap((item, at) =>
      at < count || pinned?.(item) ? [(drawn[at] ??= draw(item, at))] : [],
    );
    fill(into, shown);
    const [part, whole] = [amount(shown.length), amount(items.length + leftOut)];
    fill(
      line,
      shown.length < items.length + leftOut &&
        t(`Showing ${part} of ${whole}.`, `共 ${whole} 项，已显示 ${part} 项。`),
      leftOut > 0 &&
        t(
          ` The last ${amount(leftOut)} are not in this file.`,
          `最后 ${amount(leftOut)} 项未收入本文件。`,
        ),
      shown.length < items.length && (
        <button onclick={() => show(count + step)}>{t("Show more", "显示更多")}</button>
      ),
    );
  };
  show(items.length <= first + 3 ? items.length : first);
  return line;
}

export interface Heading {
  label: Child;
  isText?: boolean;
}

export function headed(table: { headings: Heading[]; class?: string }, body: Element): Child {
  return (
    <div class="scroll">
      <table class={table.class}>
        <thead>
          <tr>
            {table.headings.map(({ label, isText }) => (
              <th class={isText && "text"}>{label}</th>
            ))}
          </tr>
        </thead>
        {body}
      </table>
    </div>
  );
}

export function Grid<T>(props: {
  headings: Heading[];
  rows: T[];
  cells: (row: T, index: number) => Child;
  class?: string;
  first?: number;
  leftOut?: number;
  /** Such a row stands out, and is shown wherever it ranks. */
  pinned?: (row: T) => boolean;
}) {
  const { rows, cells, first = 12, leftOut, pinned } = props;
  if (rows.length === 0) return <p class="empty">{t("None.", "无。")}</p>;
  const body = <tbody />;
  const draw = (row: T, at: number) => <tr class={pinned?.(row) && "own"}>{cells(row, at)}</tr>;
  return (
    <div>
      {headed(props, body)}
      {pager(rows, body, draw, { first, step: 100, leftOut, pinned })}
    </div>
  );
}

export const percent = (fraction: number) => `${Math.min(Math.max(fraction, 0), 1) * 100}%`;

export function Bar({ value }: { value: number }) {
  return (
    <span class="bar">
      <i style={{ width: percent(value) }} />
    </span>
  );
}

/** A point and its interval on a scale from 0 to 1. */
export function Whisker({ at, low, high }: { at: number; low: number; high: number }) {
  return (
    <span class="whisker">
      <i style={{ left: percent(low), width: percent(high - low) }} />
      <b style={{ left: percent(at) }} />
    </span>
  );
}

/** What a figure's card shows under its name. */
export function valueAndInterval({ id, unit, higher_is_better }: Figure, group: Group): Child {
  const [value, interval] = [group.values[id], group.intervals[id]];
  return [
    <span class="value">
      <strong>{amount(value, unit)}</strong>
      {!higher_is_better && <small>{t("lower is better", "越低越好")}</small>}
    </span>,
    value != null && interval && isFraction(unit) && (
      <Whisker at={value} low={interval[0]} high={interval[1]} />
    ),
    unit !== "count" && (
      <small class="interval">
        {interval
          ? `${t("95% interval", "95% 区间")} ${range(interval, unit)}`
          : t("No interval: too few answers, or all alike", "样本太少或数值全部相同，没有区间")}
      </small>
    ),
  ];
}

/** With `draw`, it stands at a point of the text rather than over words. */
export type Mark = { span: Span; kind: string; name: string; draw?: () => Child };

/** In the order of the text. Those at one place keep their order. */
export const inOrder = (marks: Mark[]) => [...marks].sort((a, b) => a.span[0] - b.span[0]);

/** `letters` are code points, as spans count them. */
export function highlighted(letters: string[], marks: Mark[], [from, to]: Span): Child[] {
  const pieces: Child[] = [];
  let done = from;
  for (const { span, kind, name, draw } of marks) {
    if (span[1] > Math.min(to, letters.length) || span[0] < (draw ? from : done)) continue;
    if (draw) {
      // One inside marked words follows them.
      pieces.push(letters.slice(done, span[0]).join(""), draw());
      done = Math.max(done, span[0]);
      continue;
    }
    pieces.push(
      letters.slice(done, span[0]).join(""),
      <mark class={kind} title={name}>
        {letters.slice(...span).join("")}
      </mark>,
    );
    done = span[1];
  }
  return [pieces, letters.slice(done, to).join("")];
}

/** The words around the first three of `chosen`, or else the text's beginning. */
export function excerpts(letters: string[], marks: Mark[], chosen: Mark[]): Child {
  const reach = 50;
  const spans: Span[] = [];
  for (const { span } of chosen) {
    if (span[1] <= (spans[spans.length - 1]?.[1] ?? 0) || spans.length === 3) continue;
    spans.push([Math.max(0, span[0] - reach), span[1] + reach]);
  }
  if (spans.length === 0) spans.push([0, 3 * reach]);
  return spans.map((span) => (
    <p class="excerpt">
      {span[0] > 0 && "…"}
      {highlighted(letters, marks, span)}
      {span[1] < letters.length && "…"}
    </p>
  ));
}
