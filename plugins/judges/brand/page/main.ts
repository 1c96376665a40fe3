// The brand judge's form in the workbench, the experiment that a new one begins as, and the guide
// for a new client.

import { NewClientScreen, newClientTitle } from "./new-client/screen";
import "./new-client/style.css";
import { addScreen, addStarter, addStepForm, type Entry, type Hints, listOf } from "sounding";
import { t, withMember } from "sounding";

const ofEachBrand = { keysFrom: ["target_brand", "competitor_brands"], isAdvanced: true };

const hints: Hints = {
  target_brand: { placeholder: t("As customers write it", "按顾客的常用写法填写") },
  competitor_brands: { isAdvanced: false },
  key_dimensions: { isAdvanced: false },
  products: ofEachBrand,
  aliases: ofEachBrand,
  exclude: ofEachBrand,
  domains: ofEachBrand,
  dimension_keywords: { keysFrom: ["key_dimensions"], isAdvanced: true },
  // geo-crawler's names, which only its files need.
  brand_aliases: { isHidden: true },
  competitor_aliases: { isHidden: true },
  business_description: { isHidden: true },
  llm_timeout: { isHidden: true },
  use_llm: { isHidden: true },
  llm: {
    label: t("Who judges", "评判方式"),
    help: t(
      "A model also tells praise from warning, at a cost.",
      "由模型评判还能区分推荐与不推荐，但会产生费用。",
    ),
    placeholder: t("Keywords (free)", "关键词匹配（免费）"),
    isAdvanced: true,
  },
};

function without(entry: Entry, parameter: string): Entry {
  if (typeof entry === "string" || !entry.params) return entry;
  return withMember(entry, "params", withMember(entry.params, parameter, undefined));
}

addStepForm("judge/brand", {
  title: t("Brands", "品牌"),
  hints,
  adjust(experiment, { before, after }) {
    const next = { ...experiment };
    // A metric that listed the same dimensions then takes the judge's.
    const listed = (params = {} as typeof before) => listOf(params.key_dimensions).join("\n");
    if (listed(before) !== listed(after)) {
      next.metrics &&= next.metrics.map((entry) =>
        typeof entry !== "string" && listed(entry.params) === listed(before)
          ? without(entry, "key_dimensions")
          : entry,
      );
    }
    // The choice of a model says all, and an older switch would contradict it.
    if (before.llm !== after.llm) {
      next.judges &&= next.judges.map((entry) =>
        typeof entry !== "string" && entry.params === after ? without(entry, "use_llm") : entry,
      );
    }
    return next;
  },
});

addStarter({
  platforms: [],
  judges: [{ type: "brand" }],
  metrics: ["brand", "reputation", "citations"],
});

addScreen({ id: "new-client", title: newClientTitle, beginsClient: true, Screen: NewClientScreen });
