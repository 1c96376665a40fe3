// The sentences that open a brand's report, and say what its figures are over.

import { leading, type Unit } from "./data";
import { type Child, h } from "@sounding/dom";
import type { Measured } from "./figures";
import { amount, answerCount, t } from "@sounding/words";

export function basis({ metric }: Measured): string {
  const answers = answerCount(leading(metric).group.responses);
  return metric.lead === null
    ? t(`From all ${answers}.`, `基于全部 ${answers}。`)
    : t(`From the ${answers} to unbranded questions.`, `基于不含品牌名的问题，共 ${answers}。`);
}

export function among({ metric }: Measured): string {
  const tracked = metric.traits.tracked_brands;
  return tracked == null
    ? t("among the brands found", "在已发现的品牌中")
    : t(`among ${tracked} tracked brands`, `在所追踪的 ${tracked} 个品牌中`);
}

/** The plainest rank that the tracked brands alone would flatter, among all brands and among them. */
function flattery(study: Measured): Child {
  const { values } = leading(study.metric).group;
  const choices: [string, Unit, string][] = [
    ["top3_rate", "rate", t("its top-3 rate is ", "其前三提及率为 ")],
    ["top1_rate", "rate", t("its top-1 rate is ", "其首位提及率为 ")],
    ["mean_rank", "number", t("its mean rank is ", "其平均排名为 ")],
  ];
  for (const [id, unit, words] of choices) {
    const [field, tracked] = [values[`field_${id}`], values[id]];
    if (field == null || field === tracked || study.metric.traits.tracked_brands == null) continue;
    if (tracked == null && study.metric.traits.tracked_brands > 1) continue;
    return [
      t(" Among all the brands named, ", "在回答提到的全部品牌中，") + words,
      <b>{amount(field, unit)}</b>,
      tracked != null &&
        t(
          ` (${amount(tracked, unit)} among the tracked alone)`,
          `（只看追踪品牌则为 ${amount(tracked, unit)}）`,
        ),
      t(".", "。"),
    ];
  }
  return null;
}

export function gist(study: Measured): Child {
  const { values } = leading(study.metric).group;
  if (values.inclusion_rate == null) return null;
  const target = study.target;
  const ranks = flattery(study);
  const voice = values.share_of_voice != null && <b>{amount(values.share_of_voice, "share")}</b>;
  const opening = ranks
    ? t(` A${among(study).slice(1)}`, among(study))
    : t("; ", "；") + among(study);
  return (
    <p class="gist">
      {study.metric.lead !== null &&
        t("Where the question does not name it, ", "提问不含品牌名时，")}
      <b>{amount(values.inclusion_rate, "rate")}</b>
      {t(` of the answers name ${target}`, ` 的回答提到了${target}`)}
      {(ranks || !voice) && t(".", "。")}
      {ranks}
      {voice && [opening, t(", its share of voice is ", "，其话语份额为 "), voice, t(".", "。")]}
    </p>
  );
}
