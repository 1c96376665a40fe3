// The second step: the person confirms the questions and the brand's names.

import { kinds } from "./brand";
import {
  bare,
  type Draft,
  type Editing,
  hostsOf,
  keywordsOf,
  namesBrand,
  type Question,
  steps,
} from "./draft";
import { Onward } from "./parts";
import { UnevenWeights, weightsOf } from "./weights";
import { Amount, Banner, Button, Check, Field, h, Lines, Panel, Select } from "sounding";
import { readQuestionLines, t, Tags, useAttempt, useState, weightValue } from "sounding";

const filledIn = ({ questions }: Draft) => questions.filter(({ query }) => query.trim() !== "");

function faultOfWeights(draft: Draft): string | false {
  for (const { query, weight } of filledIn(draft)) {
    if (weight === undefined) {
      return t(
        `“${query}” has no weight. Give every question one, or untick the weights.`,
        `请为“${query}”填写权重。每个问题都要有权重，否则请取消勾选“为每个问题设置权重”。`,
      );
    }
    if ((weightValue(weight) ?? -1) < 0) {
      return t(
        `The weight of “${query}” is “${weight}”. It must be a number of 0 or more, such as 1200 or 1,200.`,
        `“${query}”的权重是“${weight}”，应为不小于 0 的数字，如 1200、1,200 或 1.2万。`,
      );
    }
  }
  return (
    weightsOf({ ...draft, dropped: [] }).every((weight) => weight === 0) &&
    t(
      "A question that does not name the brand must weigh more than 0.",
      "不含品牌名的问题中，至少要有一个的权重大于 0。",
    )
  );
}

function faultOfSites(draft: Draft): string | false {
  const site = hostsOf(draft).find((host) => !/^[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)+$/u.test(host));
  return (
    site !== undefined &&
    t(
      `“${site}” is not a domain such as example.com. Enter only sites that are wholly the brand's, with no path.`,
      `“${site}”不是 example.com 这样的域名。请只填写整站都属于该品牌的域名，不带路径。`,
    )
  );
}

/** A line that gives a weight to a question of the list is no new question. */
function withLines(draft: Draft, typed: string): Pick<Draft, "questions" | "isWeighted"> {
  const lines = readQuestionLines(typed);
  const questions = draft.questions.map((question) => ({ ...question }));
  const intent = draft.drafted?.questions[0]?.intent ?? "";
  const listed = new Map(questions.map((question) => [bare(question.query), question]));
  let last = Math.max(0, ...questions.map(({ id }) => Number(id.slice(1))));
  for (const { query, weight } of lines) {
    const same = listed.get(bare(query));
    if (same && weight !== undefined) same.weight = weight;
    else questions.push({ id: `q${String(++last).padStart(2, "0")}`, query, intent, weight });
  }
  const isWeighted = draft.isWeighted || lines.some(({ weight }) => weight !== undefined);
  return { questions, isWeighted };
}

/** Why the list cannot be used, if it cannot. */
function faultOf(draft: Draft): string | false {
  const questions = filledIn(draft);
  if (questions.every((question) => namesBrand(draft, question)))
    return t("Keep a question that does not name the brand.", "请至少保留一个不含品牌名的问题。");
  const wordings = questions.map(({ query }) => bare(query));
  const twice = questions.find(({ query }, at) => wordings.indexOf(bare(query)) < at)?.query;
  if (twice) return t(`“${twice}” is there twice.`, `“${twice}”重复了，请删去一个。`);
  return (draft.isWeighted && faultOfWeights(draft)) || faultOfSites(draft);
}

function QuestionList({ draft, change }: Editing) {
  const { questions, isWeighted } = draft;
  const intents = [...new Set(draft.drafted?.questions.map(({ intent }) => intent))];
  const row = (question: Question, at: number) => {
    const edit = (members: Partial<Question>) =>
      change({
        questions: questions.map((each) => (each === question ? { ...each, ...members } : each)),
      });
    const label = t(`Question ${at + 1}`, `问题 ${at + 1}`);
    return (
      <li key={question.id}>
        <Lines
          label={label}
          rows={1}
          value={question.query}
          set={(query) => edit({ query: query.replace(/\s*\n\s*/g, " ") })}
        />
        <Select
          label={label + t(": intent", " 的意图")}
          value={question.intent}
          set={(intent) => edit({ intent })}
          choices={intents.map((intent) => [intent, intent])}
        />
        {isWeighted && (
          <Amount
            label={label + t(": weight", " 的权重")}
            placeholder={t("Weight", "权重")}
            value={question.weight}
            set={(weight) => edit({ weight })}
          />
        )}
        <Button
          kind="quiet"
          icon="close"
          label={t("Remove ", "删除") + label}
          action={() => change({ questions: questions.filter((each) => each !== question) })}
        />
      </li>
    );
  };
  return <ol class="new-client-questions">{questions.map(row)}</ol>;
}

function Names({ draft, change }: Editing) {
  const list = (
    name: "aliases" | "products" | "sites" | "dimensions",
    label: string,
    help: string,
  ) => (
    <Field label={label} help={help}>
      <Tags label={label} value={draft[name]} set={(words) => change({ [name]: words })} />
    </Field>
  );
  const keywords = (dimension: string) => {
    const label = t(`Words for ${dimension}`, `“${dimension}”的关键词`);
    return (
      <Field key={dimension} label={label}>
        <Tags
          label={label}
          value={keywordsOf(draft, dimension)}
          set={(words) => change({ keywords: { ...draft.keywords, [dimension]: words } })}
          placeholder={keywordsOf(draft, dimension).length > 0 ? undefined : dimension}
        />
      </Field>
    );
  };
  return (
    <Panel title={t("Names, sites and selling points", "别名、官网与卖点")}>
      <div class="in-pairs">
        <div class="form">
          {list(
            "aliases",
            t("Other names", "品牌别名"),
            t(
              "They count as the brand, so keep only true ones.",
              "提到别名即计为提到品牌，请只保留确实存在的。",
            ),
          )}
          {list(
            "products",
            t("Products", "旗下产品"),
            t("They count as the brand too.", "提到产品同样计为提到品牌。"),
          )}
          {list(
            "sites",
            t("Own sites", "官网域名"),
            t(
              "Optional, such as example.com. The report then tells how often answers cite them.",
              "选填，如 example.com。填写后，报告会统计官网被引用的情况。",
            ),
          )}
          {list(
            "dimensions",
            t("Selling points", "关键卖点"),
            t("What answers should say of the brand.", "希望 AI 谈到这个品牌时提及的特点。"),
          )}
          {draft.dimensions.map(keywords)}
        </div>
      </div>
    </Panel>
  );
}

export function QuestionsStep(editing: Editing) {
  const { draft, change } = editing;
  const { drafted, questions } = draft;
  const [complaint, attempt] = useAttempt();
  const [more, setMore] = useState("");
  const withMore = () => {
    const added = withLines(draft, more);
    setMore("");
    change(added);
    return added;
  };
  // What was typed and not yet added is meant too.
  const next = () =>
    attempt(() => change({ step: steps.platforms }), faultOf({ ...draft, ...withMore() }));
  const count = filledIn(draft).length;
  const unbranded = filledIn(draft).filter((question) => !namesBrand(draft, question)).length;
  const kind = kinds.find(([id]) => id === drafted?.kind)?.[1] ?? drafted?.kind ?? "";
  const adding = t("More questions", "补充问题");
  return (
    <div class="stack">
      {drafted?.model?.error && <Banner tone="warn">{drafted.model.error}</Banner>}
      {drafted?.notices.map((notice) => (
        <Banner>{notice}</Banner>
      ))}
      <Panel
        id="questions"
        title={t("Are these what customers ask?", "顾客会这样问吗？")}
        note={t(
          `${count} questions, worded for ${kind.toLowerCase()}. The ${unbranded} that do not name the brand tell the most.`,
          `共 ${count} 个问题，按“${kind}”起草。其中 ${unbranded} 个不含品牌名，最能反映真实的可见度。`,
        )}
      >
        <div class="form">
          <Check
            label={t(
              "Give each a weight, such as its search volume",
              "为每个问题设置权重（如搜索量）",
            )}
            value={draft.isWeighted}
            set={(isWeighted) =>
              change({ isWeighted, questions: questions.map((each) => ({ weight: 1, ...each })) })
            }
          />
          <QuestionList {...editing} />
          <Lines
            label={adding}
            rows={2}
            value={more}
            set={setMore}
            placeholder={t(
              "Your own questions, one to a line. A weight may follow a bar: | 1200",
              "补充你自己的问题，每行一个。可在行末加上权重，如“| 1200”",
            )}
          />
          <div class="actions">
            <Button icon="plus" disabled={more.trim() === ""} action={withMore}>
              {t("Add them", "添加")}
            </Button>
          </div>
        </div>
      </Panel>
      <UnevenWeights draft={draft} />
      <Names {...editing} />
      {complaint}
      <Onward {...editing}>
        <Button kind="primary" action={next}>
          {t("Next", "下一步")}
        </Button>
      </Onward>
    </div>
  );
}
