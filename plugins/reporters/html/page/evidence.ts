// Which answers lie behind a figure.

import type { Answer, Counted, Labels, Metric, Report, Verdict } from "./data";
import { brandReading } from "@sounding/brands";
import { textOf } from "@sounding/cells";
import { t } from "@sounding/words";

export interface Judged extends Answer {
  verdict: Verdict;
  citations?: Counted;
}

export type Test = (answer: Judged) => boolean;

/** A metric with the embedded answers that it could count. */
export interface Study {
  report: Report;
  metric: Metric | null;
  target: string;
  labels: Labels;
  answers: Judged[];
}

/** A part of the run. It is `loose` if the page cannot tell exactly which answers belong to it. */
export interface Scope {
  label: string;
  has: Test;
  loose?: boolean;
}

/** A figure is over the answers that pass `among`, and counts those that pass the split's test. */
export interface Reading {
  among?: Test;
  split?: { test: Test; yes: string; no: string };
}

export function studyOf(report: Report, metric: Metric | null): Study {
  const judge = metric?.judge ?? null;
  const place = report.run.judges.findIndex(({ id }) => id === judge);
  const answers = report.answers.flatMap(([answer, ...verdicts]) => {
    const verdict = judge === null ? {} : verdicts[place];
    const citations =
      metric?.type === "citations" ? answer.counted[metric.id] : Object.values(answer.counted)[0];
    const sources = answer.sources.map((source, at) => ({ ...source, ...citations?.rows[at] }));
    return verdict ? [{ ...answer, sources, verdict, citations }] : [];
  });
  const { target = "", labels = {} } = report.run.judges[place] ?? {};
  return {
    report,
    metric,
    target: metric?.traits.target_brand ?? target,
    labels,
    answers,
  };
}

export const onPlatform = (name: string): Scope => ({
  label: name,
  has: ({ platform }) => platform === name,
});

export const ofQuestion = (text: string): Scope => ({
  label: text,
  has: ({ query }) => query === text,
});

export const withTag = (tag: string, value: string): Scope => ({
  label: value,
  has: ({ tags }) => {
    const own = tags?.[tag];
    return typeof own === "number" ? own === Number(value) : textOf(own) === value;
  },
});

/** A metric gives each record its type. Only the brand judge's two can be read from a verdict. */
export function ofType(study: Study, name: string, label: string): Scope {
  const isKnown =
    ["branded", "unbranded"].includes(name) &&
    study.answers.every(({ verdict }) => verdict.branded !== undefined);
  if (!isKnown) return { label, has: () => true, loose: true };
  return {
    label,
    has: ({ query, verdict }) => query !== "" && verdict.branded === (name === "branded"),
  };
}

export function dimensionReading(metric: Metric, dimension: string): Reading {
  return {
    ...brandReading(metric, "depth_coverage", metric.traits.target_brand ?? ""),
    split: {
      test: ({ verdict }) => verdict.dimensions?.includes(dimension) ?? false,
      yes: t("Said", "谈到"),
      no: t("Not said", "未谈到"),
    },
  };
}

const citationReading = (figure: string): Reading => ({
  among: ({ citations }) => citations?.figures[figure] !== undefined,
  split: {
    test: ({ citations }) => citations?.figures[figure] !== 0,
    yes: t("Citing", "有引用"),
    no: t("Not citing", "无引用"),
  },
});

export function figureReading(study: Study, figure: string): Reading {
  const { metric, target } = study;
  if (metric?.type === "brand") return brandReading(metric, figure, target);
  return metric?.type === "citations" ? citationReading(figure) : {};
}
