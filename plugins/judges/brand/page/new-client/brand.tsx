// The first step: what `brand new` is told.

import { bare, brandOf, type Drafted, type Editing, steps, type Subject } from "./draft";
import { Onward, usePlatforms } from "./parts";
import { Button, type Choice, command, confirm, Field, FileDrop, get, h, Icon } from "sounding";
import { ApiError, Banner, messageOf, Panel, platformName, present, Select, t } from "sounding";
import { Spinner, Text, upload, useState } from "sounding";

export const kinds: Choice<string>[] = [
  ["", t("Tell by the category", "按品类判断")],
  ["product", t("A product", "产品")],
  ["service", t("A service", "服务")],
  ["software", t("Software", "软件")],
  ["local", t("A local shop", "本地门店")],
  ["health", t("Health care", "医疗健康")],
  ["lodging", t("Lodging", "酒店住宿")],
];

/** A client that the workspace has keeps its spelling, since a run refuses another. */
async function clientFor({ client, name }: Subject): Promise<string> {
  const typed = client.trim() || name;
  const clients = await get<{ name: string | null }[]>("clients");
  const names = present(clients.map((each) => each.name));
  return names.includes(typed)
    ? typed
    : (names.find((each) => bare(each) === bare(typed)) ?? typed);
}

async function draftFor(subject: Subject): Promise<Drafted> {
  const given = Object.entries({ ...subject, client: await clientFor(subject) });
  const values = Object.fromEntries(given.filter(([, value]) => value.trim() !== ""));
  const drafted = await command<Drafted>("brand new", { ...values, dry_run: true });
  // The plugin was given the sheet's whole path, which would tie the experiment to this machine.
  const [, ofFacts] = drafted.config.judges;
  if (ofFacts) ofFacts.params = { sheet: subject.sheet };
  return drafted;
}

function Sheet(props: { path: string; set: (path: string) => void; fail: (why: unknown) => void }) {
  const take = (file: File) =>
    void upload<{ path: string }>(file, { content: "any" }).then(
      ({ path }) => props.set(path),
      props.fail,
    );
  return props.path === "" ? (
    <FileDrop
      label={t("Upload a fact sheet", "上传事实表")}
      accept=".xlsx,.xlsm,.csv,.tsv"
      take={take}
    />
  ) : (
    <div class="chosen-file">
      <Icon name="file" />
      <div>
        <b>{props.path.replace(/^uploads\//, "")}</b>
      </div>
      <Button kind="quiet" action={() => props.set("")}>
        {t("Remove", "移除")}
      </Button>
    </div>
  );
}

export function BrandStep(editing: Editing) {
  const { draft, change } = editing;
  const { subject } = draft;
  const [error, setError] = useState<unknown>();
  const [isDrafting, setDrafting] = useState(false);
  const models = (usePlatforms().value ?? []).filter((each) => each.ready && !each.uses_login);
  const control = (name: keyof Subject, label: string) => ({
    label,
    value: subject[name],
    set: (value: string) => {
      setError(undefined);
      change({ subject: { ...subject, [name]: value } });
    },
  });
  const faulty = error instanceof ApiError ? error.problem.field?.slice(1) : undefined;
  const problemOf = (name: keyof Subject) => (faulty === name ? messageOf(error) : undefined);
  const text = (name: keyof Subject, label: string, placeholder: string, help: string) => (
    <Field
      label={label}
      help={help}
      required={name === "name" || name === "category"}
      problem={problemOf(name)}
    >
      <Text {...control(name, label)} placeholder={placeholder} />
    </Field>
  );

  const draftAnew = async () => {
    const drafted = await draftFor(subject);
    const { target_brand: brand, ...params } = drafted.config.judges[0].params;
    change({
      step: steps.questions,
      drafted: { ...drafted, from: subject },
      questions: drafted.questions,
      isWeighted: false,
      aliases: params.aliases?.[brand] ?? [],
      products: params.products?.[brand] ?? [],
      sites: brand === brandOf(draft) ? draft.sites : [],
      dimensions: params.key_dimensions ?? [],
      keywords: params.dimension_keywords ?? {},
      advice: undefined,
      rivals: [],
      dropped: [],
      saved: undefined,
    });
  };
  const isDrafted =
    JSON.stringify(draft.drafted?.from) === JSON.stringify(subject) && !draft.drafted?.model?.error;
  const next = async () => {
    const loss = t(
      "The present questions are replaced, with your edits and the trial's results.",
      "现有的问题连同你的修改和试跑结果，都会被替换。",
    );
    const again = t("Draft again", "重新起草");
    if (draft.drafted && !(await confirm(again + t("?", "？"), <p>{loss}</p>, again))) return;
    setError(undefined);
    setDrafting(true);
    await draftAnew().catch(setError);
    setDrafting(false);
  };
  const [kind, sheet, model] = [t("Kind", "类型"), t("Fact sheet", "事实表"), t("Model", "模型")];
  return (
    <div class="stack">
      <Panel title={t("Which brand is it?", "要监测哪个品牌？")}>
        <div class="in-pairs">
          <div class="form">
            {text(
              "name",
              t("Brand", "品牌名"),
              t("Such as Clearwell", "例如：泉悦"),
              t("As customers write it.", "按顾客的常用写法填写。"),
            )}
            {text(
              "category",
              t("Category", "品类"),
              t("Such as water purifier", "例如：净水器、装修公司、火锅店"),
              t("What a customer would ask for.", "顾客不知道这个品牌时，会怎么称呼这类东西。"),
            )}
            {text(
              "place",
              t("Place", "城市"),
              t("Anywhere", "不限"),
              t("For a local shop or service.", "本地门店或本地服务请填写。"),
            )}
            <Field label={kind} help={t("It decides the wording.", "决定问题的问法。")}>
              <Select {...control("kind", kind)} choices={kinds} />
            </Field>
            {text(
              "client",
              t("Client", "客户"),
              subject.name || t("The same as the brand", "与品牌同名"),
              t("One client may have several brands.", "一位客户可以有多个品牌。"),
            )}
            <Field
              label={model}
              help={t(
                "One paid call adds questions, aliases and selling points.",
                "调用一次模型（按其价格计费），补充问题、别名和卖点。",
              )}
            >
              <Select
                {...control("llm", model)}
                choices={[
                  ["", t("None (free)", "不使用（免费）")],
                  ...models.map(({ name }): Choice<string> => [name, platformName(name)]),
                ]}
              />
            </Field>
            <Field
              label={sheet}
              problem={problemOf("sheet")}
              help={t(
                "Optional. With the columns product, attribute and value, answers are checked against it.",
                "选填。含“产品”“属性”“值”三列的表格，用来核对 AI 有没有说错。",
              )}
            >
              <Sheet path={subject.sheet} set={control("sheet", sheet).set} fail={setError} />
            </Field>
          </div>
        </div>
      </Panel>
      {error !== undefined && !/^(name|category|place|client|sheet)$/.test(faulty ?? "") && (
        <Banner tone="bad">{messageOf(error)}</Banner>
      )}
      <Onward {...editing}>
        {draft.drafted && (
          <Button
            kind={isDrafted ? "primary" : undefined}
            disabled={isDrafting}
            action={() => change({ step: steps.questions })}
          >
            {isDrafted ? t("Next", "下一步") : t("Keep the last draft", "沿用上次的草稿")}
          </Button>
        )}
        {!isDrafted && (
          <Button
            kind="primary"
            disabled={!subject.name.trim() || !subject.category.trim()}
            action={next}
          >
            {isDrafting && <Spinner />}
            {t("Draft the questions", "起草问题")}
          </Button>
        )}
      </Onward>
    </div>
  );
}
