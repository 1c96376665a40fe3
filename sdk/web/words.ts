// Words and numbers in the language that the page has when this loads.

import { isForClient } from "./edition";
import type { Grouped, Interval, Phrase, Unit } from "./report";

const locale = document.documentElement.lang;
const isChinese = locale.startsWith("zh");

export const unknown = "—";

export const t = (english: string, chinese: string) => (isChinese ? chinese : english);
export const say = (phrase: Phrase | string) =>
  typeof phrase === "string" ? phrase : t(phrase.en, phrase.zh ?? phrase.en);
export const sentences = (...parts: (string | false)[]) => parts.filter(Boolean).join(t(" ", ""));
export const isFraction = (unit?: Unit) => unit === "rate" || unit === "share";

function digits(value: number, least: number, most = least): string {
  return value
    .toLocaleString(locale, { minimumFractionDigits: least, maximumFractionDigits: most })
    .replace("-", "−");
}

export function amount(value: number | null | undefined, unit: Unit = "count"): string {
  if (value == null) return unknown;
  if (isFraction(unit)) {
    if (value > 0 && value < 0.0005) return "<0.1%";
    return value < 1 && value >= 0.9995 ? ">99.9%" : `${digits(value * 100, 1)}%`;
  }
  return unit === "count"
    ? digits(value, 0, 2)
    : digits(value, value !== 0 && Math.abs(value) < 1 ? 2 : 1);
}

export function range([low, high]: Interval, unit: Unit): string {
  return `${amount(low, unit)} – ${amount(high, unit)}`;
}

const roundingError = 1e-9;

/** A difference. That of two fractions is in percentage points. */
export function signed(value: number, unit: Unit): string {
  const size = isFraction(unit) ? digits(Math.abs(value) * 100, 1) : amount(Math.abs(value), unit);
  if (/[1-9]/.test(size)) return (value > 0 ? "+" : "−") + size;
  return Math.abs(value) < roundingError ? size : "≈0";
}

function counter(english: string, chinese: string) {
  return (count: number) =>
    t(`${amount(count)} ${english}${count === 1 ? "" : "s"}`, `${amount(count)} ${chinese}`);
}

export const answerCount = counter("answer", "条回答");
export const recordCount = counter("record", "条记录");
export const questionCount = counter("question", "个问题");

/** Minutes ahead of UTC. A client's copy keeps a time's own, so that all its readers see one date. */
export function offsetFor(iso: string): number {
  const [, sign, hours, minutes] = (isForClient && /([+-])(\d\d):?(\d\d)$/.exec(iso)) || [];
  if (sign === undefined) return -new Date(iso).getTimezoneOffset();
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** A time that names no zone is given as written. */
export function moment(iso: string, offset = offsetFor(iso)): { day: string; time: string } {
  const time = Date.parse(iso);
  const hasZone = /:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/.test(iso) && !Number.isNaN(time);
  const local = hasZone ? new Date(time + offset * 60_000).toISOString() : iso;
  return { day: local.slice(0, 10), time: local.slice(11, 16) };
}

export function questionType({ traits }: Grouped<unknown>, name: string): string {
  const words = traits.question_types?.[name];
  return words ? say(words) : name;
}

export function leadName({ lead, traits }: Grouped<unknown>): string {
  if (lead === null) return t("All questions", "全部问题");
  const label = traits.lead_label ? say(traits.lead_label) : lead;
  return t(`${label.charAt(0).toUpperCase()}${label.slice(1)} questions`, `${label}问题`);
}

/** Its title, with its id where the experiment has renamed it to tell it from another. */
export function metricName({ id, type, traits }: Grouped<unknown>): string {
  if (!traits.title) return id;
  return say(traits.title) + (id === type || traits.report_title ? "" : ` · ${id}`);
}

export const listed = (items: string[]) => items.join(t(", ", "、"));

export const statusNames = {
  planned: t("Planned", "计划"),
  succeeded: t("Succeeded", "成功"),
  refused: t("Refused", "拒答"),
  truncated: t("Truncated", "被截断"),
  failed: t("Failed", "失败"),
  pending: t("Not tried", "未执行"),
  failed_verdicts: t("Not judged", "评判失败"),
};
