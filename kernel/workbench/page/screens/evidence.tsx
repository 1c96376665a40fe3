// From a figure to the records behind it.

import { Segments } from "../controls";
import { RecordList } from "../records";
import type { Filter, Judge, Report, Row, Values } from "../types";
import { Banner, openDialog } from "../ui";
import { brandReading, type BrandReading, namesInRow } from "@sounding/brands";
import { rankReading, rowReading } from "@sounding/brands";
import { fill, h } from "@sounding/dom";
import type { Metric, Table } from "@sounding/report";
import { t } from "@sounding/words";

export interface Study {
  report: Report;
  metric: Metric;
  onReviewed: () => void;
}

/** A part of the run. It is `loose` if the page cannot tell exactly which records belong to it. */
export interface Scope {
  label: string;
  filter: Filter;
  loose?: boolean;
}

type Part = [label: string, filter: Filter, loose?: boolean];

/** A metric gives each record its type. Only the brand judge's two can be read from a verdict. */
export function ofType(name: string, label: string): Scope {
  if (name !== "branded" && name !== "unbranded") return { label, filter: {}, loose: true };
  return { label, filter: { where: { branded: name === "branded" } } };
}

export function withTag(tag: string, value: string): Scope {
  const asWritten = /^(-?\d+(\.\d+)?|true|false)$/.test(value)
    ? [JSON.parse(value.replace(/^(-?)0+(?=\d)/, "$1")) as unknown]
    : [];
  return {
    label: value,
    filter: { details: { [`tags.${tag}`]: [value, ...asWritten] } },
    loose: tag.includes("."),
  };
}

const split = (where: Values, yes: string, no = t("Others", "其余")): Part[] => [
  [yes, { where }],
  [no, { unless: where }],
];

/** Every answer that a figure counts meets `where`, which spares the page most of the others. */
function partsOf({ among, split }: BrandReading, where: Values): Part[] {
  const passes = (test: BrandReading["among"], { verdict }: Row) =>
    verdict !== null && (test?.({ verdict }) ?? true);
  const counted = { where, keep: (row: Row) => passes(among, row) && passes(split?.test, row) };
  if (!split) return [["", counted]];
  return [
    [split.yes, counted],
    [split.no, { keep: (row) => passes(among, row) && !passes(split.test, row) }],
  ];
}

/** For a cell of the table of other brands, or of products. */
export const rowParts = ({ metric }: Study, table: Table, row: unknown[], figure: string) =>
  partsOf(rowReading(metric, table, row, figure), { [`${table.id}.name`]: namesInRow(table, row) });

/** Those that a brand's figure counts, and those that it does not. */
export function brandParts({ metric }: Study, figure: string, brand: string): Part[] {
  const taking = (stance: string, label: string) =>
    split({ brands: { name: brand, stance } }, label);
  const named = { "brands.name": brand };
  const ranked = rankReading(metric, figure, ({ name }) => name === brand);
  if (ranked) return partsOf(ranked, named);
  switch (figure) {
    case "denied_rate":
      return partsOf(brandReading(metric, figure, brand), { "denied.name": brand });
    case "recommended_rate":
      return taking("recommended", t("Recommended", "推荐"));
    case "warned_rate":
      return taking("warned_against", t("Warned against", "不推荐"));
    case "inclusion_rate":
    case "share_of_voice":
      return split(named, t("Named", "提及"), t("Not named", "未提及"));
    default:
      return [["", { where: named }]];
  }
}

export const dimensionParts = (name: string): Part[] => [
  [t("Said", "谈到"), { where: { mentioned: true, dimensions: name } }],
  [t("Not said", "未谈到"), { where: { mentioned: true }, unless: { dimensions: name } }],
];

export function figureParts(study: Study, figure: string): Part[] | undefined {
  const { type, traits } = study.metric;
  if (type === "citations") {
    const citing = { details: { "sources.cited": true, citations_known: [true, null] } };
    // Which pages are the brand's own or watched, only the metric knows.
    return [["", citing, /^(own|watched)_/.test(figure)]];
  }
  return type === "brand" ? brandParts(study, figure, traits.target_brand ?? "") : undefined;
}

export const judgeOf = ({ report, metric }: Study): Judge | undefined =>
  report.judges?.find(({ id }) => id === metric.judge) ?? report.judges?.[0];

const both = (a: Filter, b: Filter): Filter => ({
  ...a,
  ...b,
  where: { ...a.where, ...b.where },
  details: { ...a.details, ...b.details },
});

/** With no `parts`, all the records in the scopes are shown, and the page says so. */
export function showEvidence(study: Study, title: string, scopes: Scope[], parts?: Part[]): void {
  const within = scopes.reduce<Filter>((all, { filter }) => both(all, filter), { status: "ok" });
  const list = <div />;
  const show = (filter: Filter) =>
    fill(
      list,
      <RecordList
        run={study.report.run_id}
        filter={both(within, filter)}
        judge={judgeOf(study)}
        onReviewed={study.onReviewed}
      />,
    );
  const first = parts?.[0]?.[1] ?? {};
  show(first);
  openDialog({
    title,
    note: scopes.map(({ label }) => label).join(" · "),
    shape: "drawer",
    body: (
      <div class="stack">
        {(!parts || parts.some(([, , loose]) => loose) || scopes.some(({ loose }) => loose)) && (
          <Banner>
            {t(
              "The metric does not say which records it counted here, so the list may hold others too.",
              "该指标未注明此处计入了哪些记录，因此下列记录可能多于实际计入的范围。",
            )}
          </Banner>
        )}
        {parts && parts.length > 1 && (
          <Segments
            label={title}
            value={first}
            set={show}
            choices={parts.map(([label, filter]) => [filter, label])}
          />
        )}
        {list}
      </div>
    ),
  });
}
