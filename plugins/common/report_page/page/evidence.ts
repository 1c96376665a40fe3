// Which of the embedded answers pass a filter.

import type { Answer, Report } from "./data";
import { textOf } from "@sounding/figures/cells";
import type { EvidenceFilter } from "@sounding/figures/evidence";
import type { Values } from "@sounding/records/marks";
import type { Metric } from "@sounding/report";

export interface Found {
  answer: Answer;
  verdict: Values | null;
  isInNumerator: boolean;
}

function hasTag({ tags }: Answer, [name, value]: [string, string]): boolean {
  const own = tags?.[name];
  return typeof own === "number" ? own === Number(value) : textOf(own) === value;
}

/** A metric that reads no judge is shown with the run's first. */
export const judgePlace = ({ run }: Report, metric: Metric) =>
  Math.max(
    0,
    run.judges.findIndex(({ id }) => id === metric.judge),
  );

export function findAnswers(report: Report, metric: Metric, filter: EvidenceFilter): Found[] {
  const { figure, question_type: type, tag } = filter;
  const among = [
    ...(filter.among ?? []),
    ...((filter.among ?? filter.output_id) ? [] : [["#tallied"]]),
    ...(figure === undefined ? [] : [[`#among ${figure}`]]),
    ...(type === undefined ? [] : [[`#type ${type}`]]),
  ];
  const counted = figure === undefined ? filter.counted : [`#counted ${figure}`];
  const place = judgePlace(report, metric);
  return report.answers.flatMap(([answer, ...verdicts]) => {
    const facets = answer.counted[metric.id]?.map((number) => report.run.facets[number]);
    const hasAny = (wanted: string[]) => wanted.some((facet) => facets?.includes(facet));
    const passes =
      (facets !== undefined || filter.output_id !== undefined) &&
      (["platform", "query", "output_id"] as const).every(
        (member) => (filter[member] ?? answer[member]) === answer[member],
      ) &&
      (!tag || hasTag(answer, tag)) &&
      among.every(hasAny);
    if (!passes) return [];
    return { answer, verdict: verdicts[place] ?? null, isInNumerator: !counted || hasAny(counted) };
  });
}
