// From a number to the records behind it. Which those are, only the metric's own counts decide.

import { isPaper } from "../edition";
import type { Column, Figure, Group, Metric, Split, Table } from "../report";
import { amount, leadName, questionType, say, t } from "../words";
import { columnLabel, isText, textOf } from "./cells";
import { classes, present } from "./parts";
import { type ComponentChildren, h } from "preact";

/** Every member that is given must hold. */
export interface EvidenceFilter {
  platform?: string;
  query?: string;
  output_id?: string;
  tag?: [name: string, value: string];
  question_type?: string;
  figure?: string;
  /** Facets: one of each list. */
  among?: string[][];
  /** The facets of the numerator, where there is no `figure`. */
  counted?: string[];
}

/** A part of the run, with words for it. */
export interface Scope {
  label: string;
  filter: EvidenceFilter;
}

export interface Inquiry {
  title: string;
  scopes: Scope[];
  /** Words for the records in the numerator and for the rest. Without them there is one list. */
  parts?: [counted: string, rest: string];
  /** The names that it is about, which stand out in the records. */
  keys?: string[];
  /** The metric has not said which records the number is over, so the list may hold others. */
  isLoose?: boolean;
}

/** A metric, and what the page that shows it can do. */
export interface Study {
  metric: Metric;
  isOfAnswers: boolean;
  inspect: (inquiry: Inquiry) => void;
  platformName: (name: string) => string;
  /** For the rows that a table left out. With no table, they are the questions' groups. */
  fetchRows?: <T>(table: string | undefined, offset: number) => Promise<T[]>;
  /** What to draw at the end of each row of a table, if anything. */
  rowEnd?: (table: Table) => ((row: unknown[]) => ComponentChildren) | undefined;
}

export const filterOf = ({ scopes }: Inquiry) =>
  scopes.reduce<EvidenceFilter>((all, { filter }) => ({ ...all, ...filter }), {});

export const scopeLabels = ({ scopes }: Inquiry) => present(scopes.map(({ label }) => label));

export const looseWarning = t(
  "The metric does not say which records it counted here, so the list may hold others too.",
  "该指标未注明此处计入了哪些记录，因此下列记录可能多于实际计入的范围。",
);

export const onPlatform = (study: Study, platform: string): Scope => ({
  label: study.platformName(platform),
  filter: { platform },
});

export const ofQuestion = (query: string): Scope => ({ label: query, filter: { query } });

export const ofType = ({ metric }: Study, type: string): Scope => ({
  label: type === metric.lead ? leadName(metric) : questionType(metric, type),
  filter: { question_type: type },
});

export const leadScopes = (study: Study) =>
  study.metric.lead === null ? [] : [ofType(study, study.metric.lead)];

function partsOf(split: Split | undefined, isSplit: boolean): Inquiry["parts"] {
  if (!split && !isSplit) return undefined;
  return [
    split ? say(split.counted) : t("Counted", "计入"),
    split?.rest ? say(split.rest) : t("Others", "其余"),
  ];
}

export function figureInquiry(figure: Figure, group: Group, scopes: Scope[]): Inquiry {
  const { id, label, unit, split } = figure;
  return {
    title: `${say(label)} ${amount(group.values[id], unit)}`,
    scopes: [...scopes, { label: "", filter: { figure: id } }],
    parts: partsOf(split, unit === "rate" || unit === "count"),
  };
}

/** The platform that a column is of. */
export const platformOf = ({ id, evidence }: Column) =>
  evidence?.platform ?? /^platform:(.*)$/s.exec(id)?.[1];

/** What a row's text cells narrow the records to, by the ids of their columns. */
function scopesIn(study: Study, { columns }: Table, row: unknown[]): Scope[] {
  const named = (id: string) => {
    const cell = row[columns.findIndex((column) => column.id === id)];
    return typeof cell === "string" ? cell : "";
  };
  const [record, platform, query] = [named("output_id"), named("platform"), named("question")];
  if (record) return [{ label: record, filter: { output_id: record } }];
  return present([
    platform !== "" && onPlatform(study, platform),
    query !== "" && ofQuestion(query),
  ]);
}

/** Nothing for a cell that leads to no records. */
export function cellInquiry(
  study: Study,
  table: Table,
  row: unknown[],
  index: number,
  column: Column,
) {
  const value = row[table.columns.indexOf(column)];
  if (column.id !== "output_id" && (isText(column) || typeof value !== "number")) return undefined;
  const { evidence, split, unit } = column;
  const keys = table.keys?.[index] ?? [textOf(row[0])];
  const platform = platformOf(column);
  const scopes = present([
    table.question_type !== undefined && ofType(study, table.question_type),
    ...scopesIn(study, table, row),
    platform !== undefined && onPlatform(study, platform),
  ]);
  const shown = typeof value === "number" ? amount(value, unit) : textOf(value);
  const heading = present([textOf(row[0] ?? ""), ...keys])[0];
  const title = present([heading, `${columnLabel(column)} ${shown}`]).join(" · ");
  if (!evidence) {
    const isLoose = !scopes.some(({ filter }) => filter.output_id);
    return scopes.length > 0 ? ({ title, scopes, keys, isLoose } satisfies Inquiry) : undefined;
  }
  const facets = (pattern: string) => keys.map((key) => pattern.replace("{}", () => key));
  const counted = evidence.counted === undefined ? undefined : facets(evidence.counted);
  scopes.push({ label: "", filter: { among: evidence.among?.map(facets), counted } });
  return { title, scopes, keys, parts: counted && partsOf(split, true) } satisfies Inquiry;
}

/** What a click on a number is for. Without an inquiry, the number only stands there. */
export function Ask(props: {
  study: Study;
  inquiry: Inquiry | undefined;
  class?: string;
  children: ComponentChildren;
}) {
  const { study, inquiry, children } = props;
  if (!inquiry || isPaper) return <span class={classes("unasked", props.class)}>{children}</span>;
  return (
    <button
      type="button"
      class={classes("ask", props.class)}
      onClick={() => study.inspect(inquiry)}
    >
      {children}
    </button>
  );
}
