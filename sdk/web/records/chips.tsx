// A verdict in a few words.

import { isForClient } from "../edition";
import { isPhrase, textOf } from "../figures/cells";
import { classes } from "../figures/parts";
import { listed, say, t, unknown } from "../words";
import { type Chip, chipsOf, hasChips, type Marking, type Values } from "./marks";
import { Fragment, h } from "preact";

interface Worded {
  "x-choices"?: Values;
  items?: Worded;
}

/** Any value as words: a phrase in the page's language, and a choice as its schema calls it. */
export function wordsFor(value: unknown, schema?: Worded): string {
  if (value == null) return unknown;
  if (typeof value === "boolean") return value ? t("Yes", "是") : t("No", "否");
  if (Array.isArray(value))
    return listed(value.map((item) => wordsFor(item, schema))) || t("None", "无");
  if (isPhrase(value)) return say(value);
  if (typeof value !== "string") return JSON.stringify(value);
  const choices = schema?.["x-choices"] ?? schema?.items?.["x-choices"] ?? {};
  return Object.hasOwn(choices, value) ? wordsFor(choices[value]) : value;
}

export const Chips = ({ chips }: { chips: Chip[] }) => (
  <p class="chips">
    {chips.map(({ words, style, isChosen }) => (
      <span class={classes(style, isChosen && "chosen")}>{words}</span>
    ))}
  </p>
);

const plain = (words: string): Chip => ({ words, style: "plain", isChosen: false });

/** By the judge's `marks` or, without chips in those, member by member. */
export function VerdictChips(props: { verdict: Values; judge?: Marking; keys?: string[] }) {
  const { verdict, judge, keys } = props;
  if (hasChips(judge)) {
    const chips = chipsOf(verdict, judge, keys);
    return (
      <Chips chips={chips.length > 0 ? chips : [plain(t("Nothing found", "未发现相关内容"))]} />
    );
  }
  const members = Object.entries(verdict);
  const whole = members.map(([name, value]) => plain(`${name}: ${textOf(value)}`));
  const worded = members.flatMap(([name, value]) => {
    const schema = judge?.labels?.[name];
    if (schema?.title === undefined || [value ?? []].flat().length === 0) return [];
    return plain(textOf(schema.title) + t(": ", "：") + wordsFor(value, schema));
  });
  if (isForClient) return <Chips chips={worded} />;
  if (worded.length === 0) return <Chips chips={whole} />;
  return (
    <>
      <Chips chips={worded} />
      <details>
        <summary>{t("The whole verdict", "完整评判结果")}</summary>
        <Chips chips={whole} />
      </details>
    </>
  );
}
