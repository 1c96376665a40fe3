// The panel that shows the answers behind a figure.

import { hasAnswers, type Labels, type Mention, type Report } from "./data";
import type { Source, Span } from "./data";
import { brandChips, denialsOf, denialWords, matcher, othersOf } from "@sounding/brands";
import { textOf } from "@sounding/cells";
import { type Child, h } from "@sounding/dom";
import { type Judged, type Reading, type Scope, type Study } from "./evidence";
import { shownSources } from "@sounding/sources";
import { excerpts, highlighted, inOrder, link, type Mark, pager, Tabs } from "./parts";
import { amount, answerCount, recordCount, t } from "@sounding/words";

export interface Inquiry extends Reading {
  study: Study;
  title: string;
  scopes: Scope[];
  /** A competitor that the figure is about. */
  brand?: string;
  /** In its place, the names of an untracked one. */
  others?: string[];
  showsDoubts?: boolean;
  /** The sources that it is about. */
  source?: (source: Source) => boolean;
}

/** What the page says where it does not hold every answer. */
export function capNotice({ run, answers }: Report): string | false {
  const [held, all] = [answers.length, run.summary.succeeded];
  const limit = `${amount(run.cap.bytes / 1e6)} MB`;
  return (
    held < all &&
    t(
      `This file holds the text of ${amount(held)} of the ${answerCount(all)}, spread over ` +
        `platforms and questions, and leaves out ${amount(all - held)} (its limit is ` +
        `${answerCount(run.cap.answers)} and ${limit}). The metrics count them all.`,
      `本文件按平台和问题均匀收录了 ${answerCount(all)}中的 ${amount(held)} 条原文，` +
        `其余 ${amount(all - held)} 条未收录（上限为 ${amount(run.cap.answers)} 条、${limit}）。` +
        `各项指标仍按全部回答计算。`,
    )
  );
}

const longestOpenAnswer = 400;

/** A long answer is folded under the words around its first three `wanted` marks. */
function answerText(text: string, marks: Mark[], wanted: (mark: Mark) => boolean): Child {
  const letters = Array.from(text);
  const whole = <p class="answer">{highlighted(letters, marks, [0, letters.length])}</p>;
  if (letters.length <= longestOpenAnswer) return whole;
  const length = amount(letters.length);
  return [
    excerpts(letters, marks, marks.filter(wanted)),
    <details>
      <summary>{t(`The whole answer (${length} characters)`, `回答全文（${length} 字）`)}</summary>
      {whole}
    </details>,
  ];
}

function quoteMarks({ quotes }: Judged["verdict"]): Mark[] {
  const all = Array.isArray(quotes) ? (quotes as ({ span?: Span } | null)[]) : [];
  return all.flatMap((quote) =>
    Array.isArray(quote?.span)
      ? [{ span: quote.span, kind: "rival", name: t("Evidence", "原文依据") }]
      : [],
  );
}

/** Member by member, folded under the judge's own words where it has any. */
function verdictChips(verdict: object, labels: Labels): Child {
  const members: [string, unknown][] = Object.entries(verdict);
  const worded = members.flatMap(([name, value]) => {
    const { title, "x-choices": choices = {} } = labels[name] ?? {};
    const words = [value ?? []].flat().map((each) => textOf(choices[textOf(each)] ?? each));
    return title && words.length > 0
      ? [textOf(title) + t(": ", "：") + words.join(t(", ", "、"))]
      : [];
  });
  const plain = members.map(([name, value]) => `${name}: ${textOf(value)}`);
  const chips = (texts: string[]) => texts.map((text) => <span>{text}</span>);
  if (worded.length === 0) return chips(plain);
  return [
    chips(worded),
    <details>
      <summary>{t("The whole verdict", "完整评判结果")}</summary>
      <p class="chips">{chips(plain)}</p>
    </details>,
  ];
}

/** Who wrote a note or comment and when, or where a topic ranked. */
function postOrigin({ fields, tags, parent_id: parent }: Judged): string[] {
  if (!fields) return [];
  const { author, date, rank } = { ...tags, ...fields };
  return [
    author,
    date,
    typeof rank === "number" && t(`No. ${rank}`, `第 ${rank} 名`),
    typeof parent === "string" && parent !== "" && t(`under ${parent}`, `属于 ${parent}`),
  ].filter((part): part is string => typeof part === "string");
}

function answerCard(
  answer: Judged,
  { study: { metric, target, labels }, brand, others, source, showsDoubts = false }: Inquiry,
): Element {
  const { verdict, platform, model, repeat } = answer;
  const isChosen =
    brand === undefined ? ({ name }: Mention) => others?.includes(name) : matcher(metric, brand);
  const mentions = brandChips(verdict).map(([mention, words]) => {
    const other = (mention.is_other ? "other" : "rival") + (isChosen(mention) ? " chosen" : "");
    return { ...mention, words, kind: mention.name === target ? "target" : other };
  });
  const marks = mentions.flatMap(({ spans = [], kind, name }) =>
    spans.map((span) => ({ span, kind, name })),
  );
  const isBrandForm = Array.isArray(verdict.brands);
  for (const { span, counted } of (isBrandForm && verdict.doubtful) || []) {
    if (!counted) marks.push({ span, kind: "doubt", name: t("Not counted", "存疑，未计入") });
  }
  const denials = isBrandForm ? denialsOf(verdict) : [];
  for (const { name, span } of denials)
    marks.push({ span, kind: "denied", name: denialWords(name) });
  marks.push(...quoteMarks(verdict));
  const isKnown = answer.citations?.is_known ?? true;
  const sources = shownSources(answer.sources, { isKnown, isChosen: source });
  const ofTracked = brand === undefined || brand === target ? "target" : "rival chosen";
  const ofBrand = others ? "other chosen" : ofTracked;
  const subject = sources.marks.find(({ kind }) => kind === "cites chosen")?.kind ?? ofBrand;
  const isWanted = ({ kind }: Mark) =>
    kind === subject || kind === "denied" || (kind === "doubt" && showsDoubts);
  const origin = [platform, model, repeat != null && t(`repeat ${repeat}`, `第 ${repeat} 次`)];
  return (
    <article>
      <h4>{answer.query}</h4>
      <p class="origin">
        {[...origin, ...postOrigin(answer), answer.output_id].filter(Boolean).join(" · ")}
        {typeof answer.source_url === "string" &&
          answer.source_url !== "" && [" · ", link(answer.source_url, t("Original", "原文链接"))]}
      </p>
      <p class="chips">
        {mentions.map(({ words, kind }) => (
          <span class={kind}>{words}</span>
        ))}
        {[...new Set(denials.map(({ name }) => name))].map((name) => (
          <span class="denied">{denialWords(name)}</span>
        ))}
        {isBrandForm
          ? verdict.dimensions?.map((name) => <span>{name}</span>)
          : verdictChips(verdict, labels)}
      </p>
      {answerText(answer.text, inOrder([...sources.marks, ...marks]), isWanted)}
      {sources.list}
    </article>
  );
}

function answerList(answers: Judged[], inquiry: Inquiry): Child {
  if (answers.length === 0) {
    return <p class="empty">{t("This file holds no such answer.", "本文件中没有这样的回答。")}</p>;
  }
  const list = <div />;
  const draw = (answer: Judged) => answerCard(answer, inquiry);
  return [list, pager(answers, list, draw, { first: 20, step: 20 })];
}

export function showAnswers(inquiry: Inquiry): void {
  const { study, scopes, among, split } = inquiry;
  const all = study.answers.filter(
    (answer) => scopes.every(({ has }) => has(answer)) && (among?.(answer) ?? true),
  );
  const parts: [string, Judged[]][] = split
    ? [
        [split.yes, all.filter(split.test)],
        [split.no, all.filter((answer) => !split.test(answer))],
      ]
    : [["", all]];
  const { target } = study;
  const count = hasAnswers(study.report.run) ? answerCount : recordCount;
  const caveats = [
    capNotice(study.report),
    scopes.some(({ loose }) => loose) &&
      t(
        "The metric does not say which answers it counted here, so the list may hold others too.",
        "该指标未注明此处计入了哪些回答，因此下列回答可能多于实际计入的范围。",
      ),
  ];
  const dialog = (
    <dialog
      aria-label={inquiry.title}
      onclose={() => dialog.remove()}
      onclick={(event: Event) => {
        if (event.target === dialog) dialog.close();
      }}
    >
      <header>
        <div>
          <h3>{inquiry.title}</h3>
          <p>{[...scopes.map(({ label }) => label), count(all.length)].join(" · ")}</p>
        </div>
        {target && (
          <p class="chips">
            <span class="target">{target}</span>
            <span class="rival">{t("Competitors", "竞品")}</span>
            {all.some(({ verdict }) => othersOf(verdict).length > 0) && (
              <span class="other">{t("Not tracked", "未追踪的品牌")}</span>
            )}
          </p>
        )}
        <button onclick={() => dialog.close()}>{t("Close", "关闭")}</button>
      </header>
      <div class="answers">
        {caveats.map((caveat) => caveat && <p class="banner">{caveat}</p>)}
        <Tabs
          first={split && parts[0]?.[1].length === 0 ? 1 : 0}
          tabs={parts.map(([label, answers]) => [
            `${label} ${amount(answers.length)}`,
            () => answerList(answers, inquiry),
          ])}
        />
      </div>
    </dialog>
  ) as HTMLDialogElement;
  document.body.append(dialog);
  dialog.showModal();
}

/** A figure that opens its answers. */
export function Ask(props: { about: () => Inquiry; class?: string; children: Child }) {
  return (
    <button class={`ask ${props.class ?? ""}`} onclick={() => showAnswers(props.about())}>
      {props.children}
    </button>
  );
}
