// The panel that shows the answers behind a figure.

import { type Answer, hasAnswers, type Report } from "./data";
import { findAnswers, type Found, judgePlace } from "./evidence";
import { filterOf, type Inquiry, looseWarning, scopeLabels } from "@sounding/figures/evidence";
import { usePaging } from "@sounding/figures/grid";
import { Link, present, type Tab, Tabs } from "@sounding/figures/parts";
import { Chips, VerdictChips } from "@sounding/records/chips";
import { legendOf, type Marking, marksOf } from "@sounding/records/marks";
import { SourcedText } from "@sounding/records/sources";
import type { Metric } from "@sounding/report";
import { amount, answerCount, recordCount, t } from "@sounding/words";
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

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

/** Who wrote a note or comment and when, or where a topic ranked. */
function postOrigin({ fields, tags, parent_id: parent }: Answer): string[] {
  if (!fields) return [];
  const { author, date, rank } = { ...tags, ...fields };
  return [
    author,
    date,
    typeof rank === "number" && t(`No. ${rank}`, `第 ${rank} 名`),
    typeof parent === "string" && parent !== "" && t(`under ${parent}`, `属于 ${parent}`),
  ].filter((part): part is string => typeof part === "string");
}

interface Shown {
  judge?: Marking;
  keys?: string[];
}

function AnswerCard({ found: { answer, verdict }, judge, keys }: Shown & { found: Found }) {
  const { platform, model, repeat, source_url: url } = answer;
  const origin = [platform, model, repeat != null && t(`repeat ${repeat}`, `第 ${repeat} 次`)];
  return (
    <article>
      <h4>{answer.query}</h4>
      <p class="origin">
        {present([...origin, ...postOrigin(answer), answer.output_id]).join(" · ")}
        {typeof url === "string" &&
          url !== "" && [" · ", <Link url={url}>{t("Original", "原文链接")}</Link>]}
      </p>
      {verdict && <VerdictChips verdict={verdict} judge={judge} keys={keys} />}
      <SourcedText
        kind={answer.kind}
        text={answer.text}
        marks={marksOf(verdict, judge, keys)}
        sources={answer.sources}
        citationsKnown={answer.citations_known}
        keys={keys}
      />
    </article>
  );
}

function AnswerList({ answers, ...rest }: Shown & { answers: Found[] }) {
  const [shown, line] = usePaging(answers, { first: 20, step: 20 });
  if (answers.length === 0)
    return <p class="empty">{t("This file holds no such answer.", "本文件中没有这样的回答。")}</p>;
  return (
    <div>
      {shown.map(([found, at]) => (
        <AnswerCard key={at} found={found} {...rest} />
      ))}
      {line}
    </div>
  );
}

export function Drawer(props: {
  report: Report;
  metric: Metric;
  inquiry: Inquiry;
  onClose: () => void;
}) {
  const { report, metric, inquiry, onClose } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  const all = findAnswers(report, metric, filterOf(inquiry));
  const judge = report.run.judges[judgePlace(report, metric)];
  const lists = inquiry.parts
    ? [true, false].map((part) => all.filter(({ isInNumerator }) => isInNumerator === part))
    : [all];
  const tabs = lists.map((answers, at): Tab => [
    `${inquiry.parts?.[at] ?? ""} ${amount(answers.length)}`,
    () => <AnswerList answers={answers} judge={judge} keys={inquiry.keys} />,
  ]);
  const count = hasAnswers(report.run) ? answerCount : recordCount;

  return (
    <dialog
      ref={dialog}
      aria-label={inquiry.title}
      onCancel={onClose}
      onClick={({ target }) => target === dialog.current && onClose()}
    >
      <header>
        <div>
          <h3>{inquiry.title}</h3>
          <p>{[...scopeLabels(inquiry), count(all.length)].join(" · ")}</p>
        </div>
        {judge && <Chips chips={legendOf(present(all.map(({ verdict }) => verdict)), judge)} />}
        <button type="button" onClick={onClose}>
          {t("Close", "关闭")}
        </button>
      </header>
      <div class="answers">
        {present([capNotice(report), inquiry.isLoose && looseWarning]).map((caveat) => (
          <p class="banner">{caveat}</p>
        ))}
        <Tabs first={lists[0]?.length === 0 ? 1 : 0} tabs={tabs} />
      </div>
    </dialog>
  );
}
