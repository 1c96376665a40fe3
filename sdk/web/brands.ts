// Reads brand verdicts as the brand metric does, to tell which answers lie behind its figures.

import { textOf } from "./cells";
import type { Mention, Metric, Table, Verdict } from "./report";
import { stanceName, t } from "./words";

type Test = (answer: { verdict: Verdict }) => boolean;
type IsBrand = (mention: Mention) => boolean;

/** A figure is over the answers that pass `among`, and counts those that pass the split's test. */
export interface BrandReading {
  among?: Test;
  split?: { test: Test; yes: string; no: string };
}

/** Another judge may use a member's name for something else. */
const named = <T extends { name: string }>(list: T[] | undefined): T[] =>
  (Array.isArray(list) ? list : []).filter((item: T | null) => typeof item?.name === "string");

export const mentionsOf = (verdict: Verdict) => named(verdict.brands);
export const productsOf = (verdict: Verdict) => named(verdict.products);
export const denialsOf = (verdict: Verdict) => named(verdict.denied);

/** A model's verdict has them among its `brands` already. */
export function othersOf(verdict: Verdict): Mention[] {
  const listed = new Set(mentionsOf(verdict).map(({ name }) => name));
  return named(verdict.other_brands)
    .filter(({ name }) => !listed.has(name))
    .map((other) => ({ ...other, count: other.spans?.length ?? 1, is_other: true }));
}

/** Tracked and other brands, in the order of their first mention. */
export const everyBrandOf = (verdict: Verdict) =>
  [...mentionsOf(verdict), ...othersOf(verdict)].sort(
    (a, b) => (a.first_position ?? 0) - (b.first_position ?? 0),
  );

const isRival = ({ rival }: Mention) => rival !== false;

/** Each brand of a verdict with the words for its chip. The number is its place among all. */
export function brandChips(verdict: Verdict): [Mention, string][] {
  let place = 0;
  return everyBrandOf(verdict).map((mention) => {
    const { name, count, stance } = mention;
    const products = productsOf(verdict).filter(
      (each) => each.brand === name && each.name !== name,
    );
    const parts = [
      `${isRival(mention) ? `${++place}. ` : ""}${name} ×${count}`,
      products.map((product) => product.name).join(t(", ", "、")),
      stance && stanceName(stance),
    ];
    return [mention, parts.filter(Boolean).join(" · ")];
  });
}

export const denialWords = (name: string) => t(`Says it does not know ${name}`, `称不了解${name}`);

const tableOf = (metric: Metric | null, id: string) =>
  metric?.tables.find((table) => table.id === id);

/** The names that the metric added up in a row of `other_brands`, or a product's one name. */
export function namesInRow({ columns }: Table, row: unknown[]): string[] {
  const more = textOf(row[columns.findIndex(({ id }) => id === "other_names")] ?? "");
  return [textOf(row[0]), ...more.split(" | ").filter(Boolean)];
}

/** Gives the rivals of a verdict in order, with two names of one other brand taking one place. */
function fieldReader(metric: Metric | null): (verdict: Verdict) => Mention[] {
  const table = tableOf(metric, "other_brands");
  const rows = table?.rows.map((row) => namesInRow(table, row)) ?? [];
  const leading = new Map(rows.flatMap((names) => names.map((name) => [name, names[0]])));
  return (verdict) => {
    const rivals = everyBrandOf(verdict).filter(isRival);
    const keys = rivals.map(({ name }) => leading.get(name) ?? name);
    return rivals.filter((_, at) => keys.indexOf(keys[at] ?? "") === at);
  };
}

/** Tells a brand in verdicts, also under the other names that the metric merged into it. */
export function matcher(metric: Metric | null, brand: string): IsBrand {
  const rows = (id: string) => tableOf(metric, id)?.rows ?? [];
  const listed = new Set(rows("brands").map(([name]) => name));
  const merges = brand !== metric?.traits.target_brand;
  const spellings = new Set(rows("spellings").map(([name, text]) => name === brand && text));
  return ({ name, spellings: own = [] }) =>
    name === brand || (merges && !listed.has(name) && own.some((text) => spellings.has(text)));
}

const split = (test: Test, yes: string, no = t("Others", "其余")) => ({ test, yes, no });
const naming = (test: Test) => split(test, t("Named", "提及"), t("Not named", "未提及"));
const isRanked: Test = ({ verdict }) => verdict.brands_incomplete !== true;
const isUpToDate: Test = ({ verdict }) => verdict.other_brands !== undefined;
export const rivalsOf = (verdict: Verdict) => mentionsOf(verdict).filter(isRival);

/** For a figure of rank, among the tracked or in the whole field. */
export function rankReading(
  metric: Metric | null,
  figure: string,
  isBrand: IsBrand,
): BrandReading | undefined {
  const isOfField = figure.startsWith("field_");
  const inOrder = isOfField ? fieldReader(metric) : rivalsOf;
  const among: Test = (answer) => isRanked(answer) && (!isOfField || isUpToDate(answer));
  const within = (places: number): Test => {
    return ({ verdict }) => inOrder(verdict).slice(0, places).some(isBrand);
  };
  switch (figure.replace(/^field_/, "")) {
    case "top1_rate":
      return { among, split: split(within(1), t("Named first", "首位提及")) };
    case "top3_rate":
      return { among, split: split(within(3), t("In the first three", "位列前三")) };
    case "mean_rank":
      return { among: (answer) => among(answer) && within(Infinity)(answer) };
    default:
      return undefined;
  }
}

export function brandReading(metric: Metric | null, figure: string, brand: string): BrandReading {
  const isBrand = matcher(metric, brand);
  const isNamed: Test = ({ verdict }) => mentionsOf(verdict).some(isBrand);
  const stance = (verdict: Verdict) => mentionsOf(verdict).find(isBrand)?.stance;
  const taking = (wanted: string, label: string): BrandReading => ({
    among: ({ verdict }) => stance(verdict) != null,
    split: split(({ verdict }) => stance(verdict) === wanted, label),
  });
  const isDenied: Test = ({ verdict }) => denialsOf(verdict).some(({ name }) => name === brand);
  switch (figure) {
    case "inclusion_rate":
      return { split: naming(isNamed) };
    case "share_of_voice":
      return {
        among: (answer) => isRanked(answer) && rivalsOf(answer.verdict).length > 0,
        split: naming(isNamed),
      };
    case "denied_rate":
      return { among: isUpToDate, split: split(isDenied, t("Does not know it", "称不了解")) };
    case "recommended_rate":
      return taking("recommended", t("Recommended", "推荐"));
    case "warned_rate":
      return taking("warned_against", t("Warned against", "不推荐"));
    default:
      return rankReading(metric, figure, isBrand) ?? { among: isNamed };
  }
}

/** The tables whose rows are counted from the verdict's member of the same name. */
export const memberTables = ["other_brands", "products"];

/** For a cell of one of those. */
export function rowReading(metric: Metric, table: Table, row: unknown[], figure: string) {
  const names = namesInRow(table, row);
  const isBrand: IsBrand = ({ name }) => names.includes(name);
  const listOf = table.id === "products" ? productsOf : othersOf;
  const isNamed: Test = ({ verdict }) => listOf(verdict).some(isBrand);
  return rankReading(metric, figure, isBrand) ?? { among: isUpToDate, split: naming(isNamed) };
}
