// Changes one key in an experiment's text, and keeps what a person wrote around it.

import { type Experiment, post } from "sounding";

type Converted = { document: Experiment; yaml: string };

const convert = (given: Partial<Converted>) => post<Converted>("experiments/convert", given);

/** To the last line that is indented or an item. */
const blockOf = (key: string) =>
  new RegExp(String.raw`^${key}:.*(?:\n(?:[ \t]*(?:#.*)?\r?\n)*[ \t-].*)*\n?`, "m");

const quoted = /(?<=^|[\s,[{])(?:"(?:\\.|[^"\\])*"|'[^']*')/g;

/** Each on a line of its own. */
const commentsIn = (yaml: string) =>
  yaml
    .split(/\r?\n/)
    .map((line) => {
      const start = line.replace(quoted, (text) => "x".repeat(text.length)).search(/(?<=^|\s)#/);
      return start < 0 ? "" : `${line.slice(start)}\n`;
    })
    .join("");

const inOrder = (document: Experiment) => JSON.stringify(Object.entries(document).sort());

/** The comments of a part that has to be written again go above it. */
export async function withKey(
  yaml: string,
  wanted: Experiment,
  key: "judges" | "schedule",
): Promise<string> {
  const [whole, part] = await Promise.all([
    convert({ document: wanted }),
    wanted[key] ? convert({ document: { [key]: wanted[key] } }) : { yaml: "" },
  ]);
  const edited = blockOf(key).test(yaml)
    ? yaml.replace(blockOf(key), (block) => commentsIn(block) + part.yaml)
    : `${yaml.trimEnd()}\n${part.yaml}`;
  const read = await convert({ yaml: edited }).catch(() => undefined);
  const isRight = read && inOrder(read.document) === inOrder(whole.document);
  return isRight ? edited : commentsIn(yaml) + whole.yaml;
}
