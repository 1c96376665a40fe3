// The forms of an experiment's judges, made from their schemas.

import type { Choice } from "../controls";
import { type Hints, listOf, SchemaForm } from "../form";
import { platformName } from "../names";
import type { Entry, Experiment, Platform, Plugin, Step, Values } from "../types";
import { Panel } from "../ui";
import { type Child, h } from "@sounding/dom";
import { t } from "@sounding/words";

export const nameOf = (entry: Entry) =>
  typeof entry === "string" ? entry : (entry.name ?? entry.type ?? "");

export function pluginOf(entry: Entry, kind: string, plugins: Plugin[]): Plugin | undefined {
  const type = typeof entry === "string" ? entry : (entry.type ?? "");
  return plugins.find(
    (each) => each.kind === kind && [each.name, ...each.also_known_as].includes(type),
  );
}

const brandsIn = ({ target_brand: target, competitor_brands: others }: Values) => [
  ...new Set([...listOf([target ?? ""]), ...listOf(others)].filter(Boolean)),
];

const brandHints = (models: Choice<unknown>[]): Hints => ({
  target_brand: {
    label: t("Your brand", "目标品牌"),
    placeholder: t("As customers write it", "按顾客的常用写法填写"),
  },
  competitor_brands: {
    label: t("Competitors", "竞品"),
    help: t(
      "Shares are among these brands. Ranks are given among them, and among all brands named.",
      "份额在这些品牌之间计算；排名同时给出它们之间的排名和全部品牌中的排名。",
    ),
  },
  key_dimensions: {
    label: t("Selling points", "关键卖点"),
    help: t(
      "What you hope that answers say of your brand.",
      "希望 AI 谈到目标品牌时提及的特点，如长续航、大空间。",
    ),
  },
  products: {
    label: t("Products", "旗下产品"),
    help: t(
      "A product's mention counts for its brand.",
      "提到产品即计为提到其品牌，如巧乐兹之于伊利。",
    ),
    keys: brandsIn,
    isAdvanced: true,
  },
  aliases: { label: t("Other names", "品牌别名"), keys: brandsIn, isAdvanced: true },
  exclude: {
    label: t("Phrases that do not count", "排除的说法"),
    help: t(
      "In these, the name is not the brand.",
      "这些说法虽含品牌名，但不指该品牌，如同名的车模。",
    ),
    keys: brandsIn,
    isAdvanced: true,
  },
  known_brands: {
    label: t("More brands to look for", "补充的其他品牌"),
    help: t(
      "Untracked brands that were missed, each with its other spellings, as in {Zentro: []}.",
      "未被自动发现的其他品牌及其别名，如 {青岑: []}。",
    ),
    isAdvanced: true,
  },
  not_brands: {
    label: t("Not brands", "不是品牌的名称"),
    help: t("These are never counted as other brands.", "这些名称不会被计为其他品牌。"),
    isAdvanced: true,
  },
  domains: { label: t("Own sites", "官网域名"), keys: brandsIn, isAdvanced: true },
  dimension_keywords: {
    label: t("Words for each selling point", "卖点关键词"),
    keys: (values) => listOf(values.key_dimensions),
    isAdvanced: true,
  },
  use_llm: { isHidden: true },
  llm: {
    label: t("Who judges", "评判方式"),
    help: t(
      "A model also tells praise from warning, at a cost.",
      "由模型评判还能区分推荐与不推荐，但会产生费用。",
    ),
    choices: [[undefined, t("Keywords (free)", "关键词匹配（免费）")], ...models],
    isAdvanced: true,
  },
});

interface Context {
  experiment: Experiment;
  plugins: Plugin[];
  platforms: Platform[];
  changed: () => void;
}

/** The metrics that repeat a judge's settings follow them, and a model that it names is defined. */
function follow(context: Context, before: Values, params: Values): void {
  const { experiment, platforms } = context;
  for (const metric of experiment.metrics ?? []) {
    const own = typeof metric === "string" ? undefined : metric.params;
    if (own?.target_brand === undefined || own.target_brand !== before.target_brand) continue;
    own.target_brand = params.target_brand ?? "";
    if (JSON.stringify(before.key_dimensions) !== JSON.stringify(params.key_dimensions)) {
      delete own.key_dimensions;
    }
  }
  if (params.llm === before.llm) return;
  if ("use_llm" in params) params.use_llm = params.llm !== undefined;
  const { entry } = platforms.find(({ name }) => name === params.llm) ?? {};
  if (
    entry &&
    typeof entry !== "string" &&
    !experiment.models?.some((each) => nameOf(each) === params.llm)
  ) {
    (experiment.models ??= []).push(entry);
  }
}

export function judgePanels(context: Context): Child {
  const { experiment, plugins, platforms, changed } = context;
  const usable = platforms.filter(({ ready, uses_login }) => ready && !uses_login);
  return experiment.judges?.map((entry, at, judges) => {
    const plugin = pluginOf(entry, "judge", plugins);
    if (!plugin) return null;
    const step: Step = (judges[at] = typeof entry === "string" ? { type: entry } : entry);
    const params = (step.params ??= {});
    const names = [...usable.map(({ name }) => name), ...(experiment.models ?? []).map(nameOf)];
    const models = [...new Set([...names, ...listOf([params.llm ?? ""])])]
      .filter(Boolean)
      .map((name): Choice<unknown> => [name, platformName(name)]);
    let before: Values = { target_brand: "", ...params };
    const onChange = () => {
      follow(context, before, params);
      before = { target_brand: "", ...params };
      changed();
    };
    const isBrand = plugin.name === "brand";
    const hints = isBrand
      ? brandHints(models)
      : { llm: { choices: [[undefined, "—"] as Choice<unknown>, ...models] } };
    return (
      <Panel
        id="judge"
        title={isBrand ? t("Brands", "品牌") : `${t("Judge", "评判")} · ${nameOf(step)}`}
        note={!isBrand && plugin.summary}
      >
        <SchemaForm schema={plugin.params} values={params} hints={hints} changed={onChange} />
      </Panel>
    );
  });
}
