// A platform's price in an experiment, which begins as the one that was last used.

import { t } from "../words";
import { get } from "./api";
import { Field } from "./controls";
import { SchemaForm, withMember } from "./form";
import { nameOf, platformName } from "./known";
import type { Entry, Experiment, Listed, Problem, Schema, Step } from "./types";
import { h } from "preact";

const priceSchema: Schema = {
  properties: {
    input: { type: "number", title: t("Input, CNY a million tokens", "输入（元 / 百万 Token）") },
    output: { type: "number", title: t("Output, CNY a million tokens", "输出（元 / 百万 Token）") },
    search: { type: "number", title: t("CNY a search", "联网搜索（元 / 次）") },
  },
};

/** The priced platforms of saved experiments, those that ran last first. */
export type LastPrices = { experiment: string; step: Step }[];

const asStep = (entry: Entry): Step => (typeof entry === "string" ? { type: entry } : entry);

/** What cannot be read gives no prices, and the person types them. */
export async function loadLastPrices(): Promise<LastPrices> {
  const ranAt = ({ latest }: Listed) => latest?.started_at ?? "";
  const saved = (await get<Listed[]>("experiments").catch(() => []))
    .filter(({ own }) => !own)
    .sort((a, b) => ranAt(b).localeCompare(ranAt(a)));
  const names = new Set(saved.flatMap(({ platforms = [] }) => platforms));
  const recent = new Set(
    [...names].flatMap((name) =>
      saved.filter((each) => each.platforms?.includes(name)).slice(0, 5),
    ),
  );
  const pricesIn = async ({ file, id = file }: Listed) => {
    const { document } = await get<{ document: Experiment }>("experiments/load", { file });
    const priced = (document.platforms ?? []).map(asStep).filter(({ price }) => price);
    return priced.map((step) => ({ experiment: id, step }));
  };
  const loads = saved.filter((each) => recent.has(each)).map(pricesIn);
  return (await Promise.all(loads.map((load) => load.catch(() => [])))).flat();
}

/** Another model has another price, even under the same name. */
function lastPriceOf(entry: Entry, last: LastPrices) {
  const identity = (step: Step) =>
    JSON.stringify([nameOf(step), step.type ?? step.name, step.params?.model]);
  return last.find(({ step }) => identity(step) === identity(asStep(entry)));
}

export function withLastPrice(entry: Entry, last: LastPrices): Entry {
  const price = lastPriceOf(entry, last)?.step.price;
  return price ? { price, ...asStep(entry) } : entry;
}

export function PriceField(props: {
  entry: Entry;
  set: (entry: Entry) => void;
  last: LastPrices;
  problem?: Problem;
}) {
  const step = asStep(props.entry);
  const name = platformName(nameOf(step));
  const last = lastPriceOf(step, props.last);
  const help =
    last && JSON.stringify(last.step.price) === JSON.stringify(step.price)
      ? t(
          `As in the experiment “${last.experiment}”. Check that they still hold.`,
          `与实验“${last.experiment}”中的价格相同，请核对是否仍然有效。`,
        )
      : undefined;
  return (
    <Field label={name} help={help}>
      <fieldset class="in-pairs" aria-label={name}>
        <SchemaForm
          schema={priceSchema}
          values={step.price ?? {}}
          problem={props.problem}
          set={(price) => props.set(withMember(step, "price", price))}
        />
      </fieldset>
    </Field>
  );
}
