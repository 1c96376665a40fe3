// What several steps show.

import type { Editing } from "./draft";
import { amount, Button, type ComponentChildren, duration, type Estimated, Facts } from "sounding";
import { Fragment, get, h, money, nameOf, type Platform, platformName, t } from "sounding";
import { type Entry, listed, useData, useEffect } from "sounding";

/** The way back, and the buttons that lead on. */
export const Onward = ({ draft, change, children }: Editing & { children: ComponentChildren }) => (
  <div class="actions new-client-onward">
    {draft.step > 0 && (
      <Button action={() => change({ step: draft.step - 1 })}>{t("Back", "上一步")}</Button>
    )}
    {children}
  </div>
);

/** Keys and logins are entered in another tab, so it looks again when this one is back in front. */
export function usePlatforms() {
  const data = useData(() => get<Platform[]>("platforms"), []);
  useEffect(() => {
    addEventListener("focus", data.reload);
    return () => removeEventListener("focus", data.reload);
  }, []);
  return data;
}

const priceOf = (entry: Entry) => (typeof entry === "string" ? undefined : entry.price);

function caveatOf({ estimated_cost_rmb }: Estimated, platforms: Entry[]): string {
  if (estimated_cost_rmb === null) {
    return t(
      "The cost is unknown, since a platform has no price. Prices are under Platforms.",
      "有平台未填写价格，因此费用未知。可回到“平台”一步填写。",
    );
  }
  const lacking = platforms.filter(
    (entry) => priceOf(entry) && !("search" in { ...priceOf(entry) }),
  );
  const names = listed(lacking.map((entry) => platformName(nameOf(entry))));
  return (
    names &&
    t(
      `Any search fees of ${names} are not included.`,
      `${names} 未填写搜索价格，费用中不含搜索费。`,
    )
  );
}

export const Cost = (props: { estimate: Estimated; questions: number; platforms: Entry[] }) => (
  <>
    <Facts
      facts={[
        [t("Questions", "问题数"), amount(props.questions)],
        [t("Answers", "将采集回答"), amount(props.estimate.planned)],
        [t("Time", "预计用时"), duration(props.estimate.estimated_seconds)],
        [t("Likely cost", "预计费用"), money(props.estimate.estimated_cost_rmb)],
        [t("At worst", "最坏情况"), money(props.estimate.worst_cost_rmb)],
      ]}
    />
    <p class="note">{caveatOf(props.estimate, props.platforms)}</p>
  </>
);
