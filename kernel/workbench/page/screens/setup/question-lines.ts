// An experiment's `inputs` as lines of text. A question's weight stands after a bar.

import { type Experiment, present } from "sounding";

export type Inputs = NonNullable<Experiment["inputs"]>;
type Input = Inputs[number];
type Members = Partial<Record<string, unknown>> & { query: string };

const weightNames = ["weight", "权重", "權重", "搜索量", "搜尋量"];

/** Loosely, since the server names what is wrong with one. */
const isAmount = (text: string) =>
  /^[-+]?[\d.][\d.,e+ -]*[%kwm千万萬亿億]?$/i.test(text.normalize("NFKC").trim());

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

/** A tab comes from two columns that were copied from a spreadsheet. */
function split(line: string): [text: string, weight?: string] {
  const [, text, weight = ""] = /^(.*\S)\s*[|｜\t]\s*(.+)$/.exec(line) ?? [];
  return text !== undefined && isAmount(weight) ? [text, weight] : [line];
}

/** A question whose text is left as it was in `originals` keeps its id, tags and line breaks. */
export function questionLines(originals: Inputs) {
  const keys = originals.flatMap((input) => Object.keys(membersOf(input)));
  const name =
    weightNames
      .flatMap((each) => keys.filter((key) => key.toLowerCase() === each))
      .find((key) => originals.some((input) => weightIn(input, key) !== undefined)) ??
    weightNames.find((each) => !keys.includes(each)) ??
    "weight";
  const lineOf = (input: Input) => present([textOf(input), weightIn(input, name)]).join(" | ");

  const read = (typed: string): Inputs => {
    const unused = [...originals];
    const take = (matches: (input: Input) => boolean) => {
      const place = unused.findIndex(matches);
      return place < 0 ? undefined : unused.splice(place, 1)[0];
    };
    const ids = new Set(originals.map((input) => membersOf(input).id));
    const newId = (number: number): string => {
      const id = `w${number}`;
      return ids.has(id) ? newId(number + 1) : (ids.add(id), id);
    };
    return present(typed.split("\n").map((line) => line.trim())).map((line, at) => {
      const same = take((input) => lineOf(input) === line);
      if (same !== undefined) return same;
      const [text, weight] = split(line);
      const original = take((input) => textOf(input) === text);
      if (weight === undefined && typeof original !== "object") return text;
      const members = typeof original === "object" ? original : { id: newId(at + 1), query: text };
      const isPlain = String(Number(weight)) === weight;
      return { ...members, [name]: isPlain ? Number(weight) : weight };
    });
  };
  return { read, write: (inputs: Inputs) => inputs.map(lineOf).join("\n") };
}
