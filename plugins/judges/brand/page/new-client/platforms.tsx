// The third step: which assistants are asked, and at what price.

import { type Editing, experimentOf, steps } from "./draft";
import { Onward, usePlatforms } from "./parts";
import { Button, type Entry, Field, h, href, type LastPrices, Loaded, nameOf } from "sounding";
import { loadLastPrices, Panel, type Platform, platformName, post, PriceField } from "sounding";
import { Readiness, Spinner, t, useAttempt, useData, withLastPrice } from "sounding";

type Choosing = Editing & { all: Platform[]; last: LastPrices };

function Choices({ draft, change, all, last }: Choosing) {
  const option = (platform: Platform) => {
    const { name, entry } = platform;
    const others = draft.platforms.filter((each) => nameOf(each) !== name);
    const isOn = others.length < draft.platforms.length;
    return (
      <label key={name} class="option" title={platform.summary}>
        <input
          type="checkbox"
          checked={isOn}
          disabled={!isOn && !entry}
          onChange={() =>
            change({ platforms: !isOn && entry ? [...others, withLastPrice(entry, last)] : others })
          }
        />
        <span>{platformName(name)}</span>
        <Readiness platform={platform} />
      </label>
    );
  };
  const rank = ({ evidence }: Platform) => Number(evidence.needs_person);
  const group = (label: string, usesLogin: boolean) => {
    const members = all.filter((each) => each.is_sampled && each.uses_login === usesLogin);
    return (
      members.length > 0 && (
        <Field label={label}>
          <div class="options">{members.sort((a, b) => rank(a) - rank(b)).map(option)}</div>
        </Field>
      )
    );
  };
  return (
    <div class="form">
      {group(t("APIs: quick, and billed", "API：速度快，按用量计费"), false)}
      {group(
        t("Web chats: slow, and free with your login", "网页版：速度慢，用你的账号登录，不计费"),
        true,
      )}
    </div>
  );
}

function Prices({ draft, change, all, last }: Choosing) {
  const isBilled = (entry: Entry) => !all.find(({ name }) => name === nameOf(entry))?.uses_login;
  const fields = (entry: Entry) => (
    <PriceField
      key={nameOf(entry)}
      entry={entry}
      last={last}
      set={(priced) =>
        change({ platforms: draft.platforms.map((each) => (each === entry ? priced : each)) })
      }
    />
  );
  if (!draft.platforms.some(isBilled)) return null;
  return (
    <Panel
      title={t("Prices", "价格")}
      note={t(
        "Take them from the vendor. Without them, costs are unknown and no budget can hold.",
        "请按厂商公布的价格填写。不填则费用未知，也无法按预算控制。",
      )}
    >
      <div class="form">{draft.platforms.filter(isBilled).map(fields)}</div>
    </Panel>
  );
}

export function PlatformsStep(editing: Editing) {
  const { draft, change } = editing;
  const [complaint, attempt] = useAttempt();
  const next = async () => {
    await post("experiments/check", { document: { ...experimentOf(draft), repeat_count: 1 } });
    change({ step: steps.trial });
  };
  const lacking = draft.platforms.length === 0 && t("Choose a platform.", "请至少选择一个平台。");
  const manage = (
    <a href={href("platforms")} target="_blank">
      {t("Keys and logins", "管理密钥与登录")}
    </a>
  );
  const platforms = usePlatforms();
  const last = useData(loadLastPrices, []).value;
  if (!last) return <Spinner />;
  return (
    <Loaded data={platforms}>
      {(all) => (
        <div class="stack">
          <Panel
            id="platforms"
            title={t("Which assistants are asked?", "向哪些 AI 提问？")}
            actions={manage}
          >
            <Choices {...editing} all={all} last={last} />
          </Panel>
          <Prices {...editing} all={all} last={last} />
          {complaint}
          <Onward {...editing}>
            <Button kind="primary" action={() => attempt(next, lacking)}>
              {t("Next", "下一步")}
            </Button>
          </Onward>
        </div>
      )}
    </Loaded>
  );
}
