// The third step: which assistants are asked, and at what price.

import { type Editing, experimentOf, steps } from "./draft";
import { Onward, priceOf, usePlatforms } from "./parts";
import { Button, type Entry, EvidenceBadge, Field, h, href, Loaded, nameOf, Panel } from "sounding";
import { type Platform, platformName, post, type Schema, SchemaForm, t } from "sounding";
import { useAttempt, withMember } from "sounding";

const priceSchema: Schema = {
  properties: {
    input: { type: "number", title: t("Input, CNY a million tokens", "输入（元 / 百万 Token）") },
    output: { type: "number", title: t("Output, CNY a million tokens", "输出（元 / 百万 Token）") },
    search: { type: "number", title: t("CNY a search", "联网搜索（元 / 次）") },
  },
};

function Choices({ draft, change, all }: Editing & { all: Platform[] }) {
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
          onChange={() => change({ platforms: !isOn && entry ? [...others, entry] : others })}
        />
        <span>{platformName(name)}</span>
        <EvidenceBadge evidence={platform.evidence} />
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

function Prices({ draft, change, all }: Editing & { all: Platform[] }) {
  const isBilled = (entry: Entry) => !all.find(({ name }) => name === nameOf(entry))?.uses_login;
  const fields = (entry: Entry) => {
    const step = typeof entry === "string" ? { type: entry } : entry;
    const name = platformName(nameOf(entry));
    return (
      <Field key={nameOf(entry)} label={name}>
        <fieldset class="in-pairs" aria-label={name}>
          <SchemaForm
            schema={priceSchema}
            values={priceOf(entry) ?? {}}
            set={(price) =>
              change({
                platforms: draft.platforms.map((each) =>
                  each === entry ? withMember(step, "price", price) : each,
                ),
              })
            }
          />
        </fieldset>
      </Field>
    );
  };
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
  return (
    <Loaded data={usePlatforms()}>
      {(all) => (
        <div class="stack">
          <Panel
            id="platforms"
            title={t("Which assistants are asked?", "向哪些 AI 提问？")}
            actions={manage}
          >
            <Choices {...editing} all={all} />
          </Panel>
          <Prices {...editing} all={all} />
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
