// A record's text and verdict, for any judge.

import { titleOf, wordsFor } from "./names";
import type { Judge, Values } from "./types";
import { brandChips, denialsOf, denialWords, everyBrandOf, mentionsOf } from "@sounding/brands";
import { type Child, h } from "@sounding/dom";
import { excerpts, highlighted, inOrder, type Mark } from "@sounding/parts";
import type { Mention, Span } from "@sounding/report";
import { t } from "@sounding/words";

const itemsOf = (value: unknown) =>
  (Array.isArray(value) ? value : []).filter(
    (item): item is Values => typeof item === "object" && item !== null,
  );

function kindOf({ name, is_other }: Mention, judge?: Judge): string {
  if (is_other) return "other";
  return !judge ? "quote" : name === judge.traits.target_brand ? "target" : "rival";
}

/** The brands that a verdict found, and the words that it quotes. */
export function marksIn(verdict: Values | null, judge?: Judge): Mark[] {
  const brands = everyBrandOf(verdict ?? {}).flatMap((brand) =>
    (brand.spans ?? []).map((span) => ({ span, name: brand.name, kind: kindOf(brand, judge) })),
  );
  const denials = denialsOf(verdict ?? {}).flatMap(({ name, span }) =>
    Array.isArray(span) ? [{ span, name: denialWords(name), kind: "denied" }] : [],
  );
  const quotes = itemsOf(verdict?.quotes).flatMap(({ span }) =>
    Array.isArray(span) ? [{ span: span as Span, name: t("Evidence", "依据"), kind: "quote" }] : [],
  );
  return inOrder([...brands, ...denials, ...quotes]);
}

export function markedText(text: string, marks: Mark[]): Child {
  const letters = Array.from(text);
  return highlighted(letters, marks, [0, letters.length]);
}

const longestOpenText = 360;

/** A long text is folded under the words around its first marks. */
export function foldedText(text: string, marks: Mark[]): Child {
  const letters = Array.from(text);
  if (letters.length <= longestOpenText) return <p class="text-of">{markedText(text, marks)}</p>;
  const words = marks.filter(({ draw }) => !draw);
  const own = words.filter(({ kind }) => kind !== "rival" && kind !== "other");
  return [
    excerpts(letters, marks, own.length > 0 ? own : words),
    <details>
      <summary>
        {t(`The whole text (${letters.length} characters)`, `展开全文（${letters.length} 字）`)}
      </summary>
      <p class="text-of">{markedText(text, marks)}</p>
    </details>,
  ];
}

export function VerdictChips({ verdict, judge }: { verdict: Values; judge?: Judge }) {
  const mentions = mentionsOf(verdict);
  if (judge ? judge.gives === "brand" : mentions.length > 0) {
    return (
      <p class="chips">
        {brandChips(verdict).map(([mention, words]) => (
          <span class={kindOf(mention, judge)}>{words}</span>
        ))}
        {[...new Set(denialsOf(verdict).map(({ name }) => name))].map((name) => (
          <span class="denied">{denialWords(name)}</span>
        ))}
        {mentions.length === 0 && <span>{t("Names no tracked brand", "未提及任何监测品牌")}</span>}
        {Array.isArray(verdict.dimensions) &&
          verdict.dimensions.map((name) => <span>{wordsFor(name)}</span>)}
      </p>
    );
  }
  const described = { ...judge?.traits.words, ...judge?.traits.labels };
  const shown = Object.entries(verdict).filter(([name, value]) =>
    Object.keys(described).length > 0 ? name in described : typeof value !== "object",
  );
  return (
    <p class="chips">
      {shown.map(([name, value]) => (
        <span>
          <small>{titleOf(name, described[name])}</small> {wordsFor(value, described[name])}
        </span>
      ))}
    </p>
  );
}
