// What the questions' weights leave of their number.

import { type Draft, keptQuestions, namesBrand } from "./draft";
import { Banner, h, t, weightValue } from "sounding";

const sum = (values: number[]) => values.reduce((all, value) => all + value, 0);

/** Those of the unbranded questions, the heaviest first. */
export const weightsOf = (draft: Draft) =>
  keptQuestions(draft)
    .filter((question) => !namesBrand(draft, question))
    .map(({ weight }) => (draft.isWeighted ? Math.max(0, weightValue(weight) ?? NaN) : 1))
    .sort((a, b) => b - a);

/** How many questions of equal weight would tell as much, as docs/reference/statistics.md has it. */
export const effectiveCount = (weights: number[]) =>
  sum(weights) > 0 ? sum(weights) ** 2 / sum(weights.map((weight) => weight ** 2)) : 0;

export function UnevenWeights({ draft }: { draft: Draft }) {
  const weights = weightsOf(draft);
  const few = Math.round(effectiveCount(weights));
  if (few === 0 || few > weights.length / 3) return null;
  const share = Math.floor((100 * sum(weights.slice(0, few))) / sum(weights));
  return (
    <Banner tone="warn">
      {t(
        `The heaviest ${few} of the ${weights.length} unbranded questions carry ${share}% of the weight, so all of them tell only as much as ${few} of equal weight, and the figures will be far less sure. Ask the heaviest topics in several wordings and divide their weight, or use no weights.`,
        `${weights.length} 个不含品牌名的问题中，最重的 ${few} 个占了 ${share}% 的权重，因此全部问题只相当于 ${few} 个等权重的问题，结果的误差会大得多。请把最重的话题换几种问法并分摊权重，或者不设权重。`,
      )}
    </Banner>
  );
}
