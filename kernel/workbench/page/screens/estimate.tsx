import { duration, money } from "../names";
import type { Checked } from "../types";
import { Banner, Facts } from "../ui";
import { h } from "@sounding/dom";
import { amount, t } from "@sounding/words";

/** The mistakes that the form leads to most, without the line of a file that it does not show. */
export function inPlainWords(message: string): string {
  const variable = /the variable (\w+) is not set/.exec(message)?.[1];
  const unpriced = /a budget needs the price of '(.*?)'/.exec(message)?.[1];
  const searching = /a budget needs the price of a search by '(.*?)'/.exec(message)?.[1];
  if (variable !== undefined) {
    return t(
      `A key is missing. Put ${variable}=… in the workspace's .env, then start the workbench again.`,
      `缺少密钥：请在工作区的 .env 文件中写入 ${variable}=…，然后重启工作台。`,
    );
  }
  if (unpriced !== undefined) {
    return t(
      `A budget needs the price of ${unpriced}. Give its price in the YAML, or clear the budget.`,
      `${unpriced} 未配置单价，无法按预算控制费用。请在 YAML 中为它填写 price，或清空预算。`,
    );
  }
  if (searching !== undefined) {
    return t(
      `${searching} searches the web, so a budget needs the price of a search. Add search to its price in the YAML, or search: 0 if it is free.`,
      `${searching} 会联网搜索，按预算控制费用需要搜索单价。请在 YAML 中为它的 price 补上 search；搜索免费则写 search: 0。`,
    );
  }
  return message.replace(/^.*?\.yaml:\d+: /, "");
}

export function Estimate({ checked: { questions, estimate, obstacle } }: { checked: Checked }) {
  return (
    <div class="estimate">
      {estimate && estimate.calls !== 0 && (
        <Facts
          facts={[
            [t("Questions", "问题数"), amount(questions)],
            [t("Answers", "将采集回答"), amount(estimate.planned)],
            [t("Time", "预计用时"), duration(estimate.estimated_seconds)],
            [t("Likely cost", "预计费用"), money(estimate.estimated_cost_rmb)],
            [t("At worst", "最坏情况"), money(estimate.worst_cost_rmb)],
          ]}
        />
      )}
      {estimate?.calls === 0 && (
        <p class="note">
          {t("It asks no platform and no model.", "不调用任何平台或模型，不产生费用。")}
        </p>
      )}
      {estimate?.estimated_cost_rmb === null && (
        <p class="note">
          {t(
            "The cost is unknown, since a price or the number of records is.",
            "有平台未配置单价，或记录数尚不确定，因此无法预估费用。",
          )}
        </p>
      )}
      {obstacle && <Banner tone="warn">{inPlainWords(obstacle)}</Banner>}
    </div>
  );
}
