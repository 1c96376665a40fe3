// Questions as lines of text. A question's weight stands after a bar.

import type { Experiment } from "./types";

type Inputs = NonNullable<Experiment["inputs"]>;
type Input = Inputs[number];
type Members = Partial<Record<string, unknown>> & { query: string };

const weightNames = ["weight", "权重", "權重", "搜索量", "搜尋量"];
const weightUnits = { "%": 0.01, k千: 1e3, w万萬: 1e4, m: 1e6, 亿億: 1e8 };

/** A search volume's header often says more, as 月搜索量 does. */
const isNamed = (key: string, name: string) =>
  name.startsWith("搜") ? key.includes(name) : key.toLowerCase() === name;

const namesWeight = (key: string) => weightNames.some((name) => isNamed(key, name));

/** Loosely, so that a mistyped one is refused and not taken for a part of the question. */
const isAmount = (text: string) =>
  /^[-+]?[\d.][\d.,e+ -]*[%kwm千万萬亿億]?$/i.test(text.normalize("NFKC").trim());

/** The number in a weight such as 1,200 or 1.2万. 1,5 and 12.000 have none: each has two readings. */
export function weightValue(written: number | string | undefined): number | undefined {
  if (typeof written !== "string") return written;
  const [, digits, unit] =
    /^([-+]?(?:[1-9]\d{0,2}(?:[, ]\d{3})+|\d+)(?:\.\d+)?) ?(\D)?$/.exec(
      written.normalize("NFKC").trim().toLowerCase(),
    ) ?? [];
  const scale = unit ? Object.entries(weightUnits).find(([names]) => names.includes(unit))?.[1] : 1;
  if (digits === undefined || scale === undefined) return undefined;
  if (!unit && /^[1-9]\d{0,2}\.\d{3}$/.test(digits)) return undefined;
  return Number((Number(digits.replace(/[, ]/g, "")) * scale).toPrecision(15));
}

/** A list's number or bullet. Those in 1.5匹空调 and 3、4岁 are a part of the question. */
const listMark = /^(?:[(（]?\d{1,3}[)）]|\d{1,3}[.．、](?!\d)|\d{1,4} *\t|[•·①-⑳]|[-*]\s)\s*(?=\S)/;

export interface QuestionLine {
  line: string;
  query: string;
  weight?: string;
}

/** Lines as they are typed, or pasted from a list or from a spreadsheet's two columns. */
export function readQuestionLines(typed: string): QuestionLine[] {
  const lines = typed.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).flatMap((line, at) => {
    const [, text = line, last = ""] = /^(.*\S)\s*[|｜\t]\s*(.+)$/.exec(line) ?? [];
    if (at === 0 && namesWeight(last)) return [];
    const weight = isAmount(last) ? last : undefined;
    return { line, query: (weight === undefined ? line : text).replace(listMark, ""), weight };
  });
}

const membersOf = (input: Input): Members => (typeof input === "string" ? { query: input } : input);

const textOf = (input: Input) =>
  membersOf(input)
    .query.replace(/\s*\n\s*/g, " ")
    .trim();

function weightIn(input: Input, name: string): string | undefined {
  const value = membersOf(input)[name];
  if (typeof value === "number") return String(value);
  return typeof value === "string" && isAmount(value) ? value.trim() : undefined;
}

const hasTags = (input: Input) =>
  Object.keys(membersOf(input)).some((key) => key !== "id" && key !== "query" && !namesWeight(key));

/** The wordings of those that have no tags, where others have. */
export const untaggedAmong = (inputs: Inputs) =>
  inputs.some(hasTags) ? inputs.filter((input) => !hasTags(input)).map(textOf) : [];

/** Each Chinese character counts as one. */
const wordsOf = (text: string) =>
  new Set(text.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu));

const likeness = (one: Set<string>, other: Set<string>) =>
  (2 * [...one].filter((word) => other.has(word)).length) / (one.size + other.size);

/**
 * Gives each line that has no place in `originals` that of the question which it rewords: one that
 * is gone, and that shares half its words, or a fifth if the line stands where that question stood.
 */
function placeRewordings(lines: QuestionLine[], originals: Inputs, places: (number | undefined)[]) {
  const taken = new Set(places);
  const gone = originals.flatMap((input, place) =>
    taken.has(place) ? [] : { place, words: wordsOf(textOf(input)) },
  );
  const fresh = lines.flatMap(({ query }, at) =>
    places[at] === undefined ? { at, words: wordsOf(query) } : [],
  );
  // Looking only nearby keeps typing quick when a long list has been replaced.
  const reach = 50;
  const pairs = fresh.flatMap(({ at, words }, rank) =>
    gone.slice(Math.max(0, rank - reach), rank + reach).map(({ place, words: former }) => {
      const isInPlace = place === (places[at - 1] ?? at - 1) + 1 || place + 1 === places[at + 1];
      return { at, place, score: likeness(words, former) + (isInPlace ? 0.3 : 0) };
    }),
  );
  const likely = pairs.filter(({ score }) => score >= 0.5).sort((a, b) => b.score - a.score);
  for (const { at, place } of likely) {
    if (places[at] !== undefined || taken.has(place)) continue;
    places[at] = place;
    taken.add(place);
  }
}

/** Edits `originals` as text. A question keeps its id and tags when it is moved or reworded. */
export function questionLines(originals: Inputs) {
  const keys = originals.flatMap((input) => Object.keys(membersOf(input)));
  const name =
    weightNames
      .flatMap((each) => keys.filter((key) => isNamed(key, each)))
      .find((key) => originals.some((input) => weightIn(input, key) !== undefined)) ??
    weightNames.find((each) => !keys.includes(each)) ??
    "weight";
  const lineOf = (input: Input) =>
    [textOf(input), weightIn(input, name)].filter(Boolean).join(" | ");

  const originalsOf = (lines: QuestionLine[]) => {
    const unused = originals.map((input, place) => ({
      place,
      line: lineOf(input),
      query: textOf(input),
    }));
    const take = (wanted: QuestionLine, by: "line" | "query") => {
      const at = unused.findIndex((each) => each[by] === wanted[by]);
      return at < 0 ? undefined : unused.splice(at, 1)[0]?.place;
    };
    const unchanged = lines.map((line) => take(line, "line"));
    const places = lines.map((line, at) => unchanged[at] ?? take(line, "query"));
    placeRewordings(lines, originals, places);
    return places.map((place) => (place === undefined ? undefined : originals[place]));
  };

  const read = (typed: string): Inputs => {
    const ids = new Set(originals.map((input) => membersOf(input).id));
    const newId = (number: number): string => {
      const id = `w${number}`;
      return ids.has(id) ? newId(number + 1) : (ids.add(id), id);
    };
    const lines = readQuestionLines(typed);
    const sources = originalsOf(lines);
    return lines.map(({ line, query, weight }, at) => {
      const original = sources[at];
      if (original !== undefined && lineOf(original) === line) return original;
      if (weight === undefined && typeof original !== "object") return query;
      const members = typeof original === "object" ? original : { id: newId(at + 1), query };
      return {
        ...members,
        query: textOf(members) === query ? members.query : query,
        [name]: String(Number(weight)) === weight ? Number(weight) : weight,
      };
    });
  };
  return { read, write: (inputs: Inputs) => inputs.map(lineOf).join("\n") };
}
