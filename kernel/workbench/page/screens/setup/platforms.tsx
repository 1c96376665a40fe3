// The platforms that an experiment asks, and their prices.

import { platformGroups } from "../platforms";
import type { Editing } from "./steps";
import { type Entry, Field, Folded, h, href, loadLastPrices, nameOf, Panel } from "sounding";
import { type Platform, platformName, PriceField, problemAt, Readiness, t } from "sounding";
import { useData, withLastPrice } from "sounding";

function Option(props: {
  name: string;
  platform?: Platform;
  isOn: boolean;
  set: (isOn: boolean) => void;
}) {
  const { name, platform, isOn } = props;
  return (
    <label class="option" title={platform?.summary}>
      <input
        type="checkbox"
        value={name}
        checked={isOn}
        disabled={!isOn && !platform?.entry}
        onChange={(event) => props.set(event.currentTarget.checked)}
      />
      <span>{platformName(name)}</span>
      {platform && <Readiness platform={platform} />}
    </label>
  );
}

export function Platforms({ experiment, set, platforms, problem }: Editing) {
  const chosen = experiment.platforms ?? [];
  const last = useData(loadLastPrices, []).value ?? [];
  const put = (entries: Entry[]) => set({ ...experiment, platforms: entries });
  const option = (name: string, platform?: Platform) => {
    const others = chosen.filter((each) => nameOf(each) !== name);
    return (
      <Option
        key={name}
        name={name}
        platform={platform}
        isOn={others.length < chosen.length}
        set={(isOn) =>
          put(isOn && platform?.entry ? [...others, withLastPrice(platform.entry, last)] : others)
        }
      />
    );
  };
  const groups = platformGroups(platforms);
  const unlisted = chosen
    .map(nameOf)
    .filter((name) => !groups.some(({ members }) => members.some((each) => each.name === name)));
  const lists = [
    ...groups.map(
      ({ title, members }) => [title, members.map((each) => option(each.name, each))] as const,
    ),
    [
      t("Defined in this experiment", "本实验自定义"),
      unlisted.map((name) => option(name)),
    ] as const,
  ];
  const price = (entry: Entry, at: number) => (
    <PriceField
      key={nameOf(entry)}
      entry={entry}
      last={last}
      problem={problemAt(problem, `/platforms/${at}/price`)}
      set={(priced) => put(chosen.map((each) => (each === entry ? priced : each)))}
    />
  );
  const manage = (
    <a href={href("platforms")} target="_blank">
      {t("Keys and logins", "管理密钥与登录")}
    </a>
  );
  return (
    <Panel id="platforms" title={t("Platforms", "平台")} actions={manage}>
      <div class="form">
        {lists.map(
          ([title, options]) =>
            options.length > 0 && (
              <Field label={title}>
                <div class="options">{options}</div>
              </Field>
            ),
        )}
        {chosen.length > 0 && (
          <Folded
            title={t("Prices, for the estimate and the budget", "价格（用于费用预估和预算）")}
            isNeeded={problemAt(problem, "/platforms") !== undefined}
          >
            <div class="form">{chosen.map(price)}</div>
          </Folded>
        )}
      </div>
    </Panel>
  );
}
