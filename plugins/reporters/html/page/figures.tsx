// Any metric's figures, drawn from their descriptions.

import { cardFigures, type Figure, type Group, hasAnswers, leading, type Metric } from "./data";
import { shownFigures } from "./data";
import { type Child, h } from "@sounding/dom";
import { Ask, type Inquiry } from "./drawer";
import { figureReading, ofQuestion, ofType, onPlatform, withTag } from "./evidence";
import type { Scope, Study } from "./evidence";
import { Block, Grid, notices, type Section, valueAndInterval } from "./parts";
import { amount, answerCount, leadName, questionCount, questionType } from "@sounding/words";
import { range, recordCount, say, sentences, t } from "@sounding/words";

export type Measured = Study & { metric: Metric };

export function leadScopes(study: Measured): Scope[] {
  const { metric } = study;
  return metric.lead === null ? [] : [ofType(study, metric.lead, leadName(metric))];
}

export function inquiry(study: Study, figure: Figure, group: Group, scopes: Scope[]): Inquiry {
  const title = `${say(figure.label)} ${amount(group.values[figure.id], figure.unit)}`;
  return { study, title, scopes, ...figureReading(study, figure.id) };
}

function card(study: Measured, figure: Figure, group: Group): Child {
  const { label, definition } = figure;
  return (
    <Ask class="card" about={() => inquiry(study, figure, group, leadScopes(study))}>
      <span class="label" data-figure={figure.id} title={say(definition)}>
        {say(label)}
      </span>
      {valueAndInterval(figure, group)}
    </Ask>
  );
}

export function headline(study: Measured): Child {
  const { metric } = study;
  const { group } = leading(metric);
  const [answers, questions] = [answerCount(group.responses), questionCount(group.questions)];
  const cards = cardFigures(metric, group).map((figure) => card(study, figure, group));
  const across = [4, 5, 3].find((count) => cards.length % count === 0) ?? 4;
  const isOfAnswers = hasAnswers(study.report.run);
  const counted = isOfAnswers ? answers : recordCount(group.responses);
  const basis = sentences(
    metric.by_question.length === 0
      ? t(`From ${counted}.`, `基于 ${counted}。`)
      : t(
          `${leadName(metric)}: ${answers} to ${questions}.`,
          `统计范围：${leadName(metric)}，共 ${questions}、${answers}。`,
        ),
    metric.lead !== null &&
      t("The other questions are shown apart, below.", "其余问题在下文单独列出。"),
  );
  return [
    <p class="note">
      {basis}
      <span class="on-screen">
        {isOfAnswers
          ? t(
              " Click any figure for the answers behind it.",
              "点击任一数字，可查看对应的回答原文。",
            )
          : t(" Click any figure for the records behind it.", "点击任一数字，可查看对应的原文。")}
      </span>
    </p>,
    <div class={`cards across-${across}`}>{cards}</div>,
    notices(metric.notices),
  ];
}

function groupTable(
  study: Measured,
  heading: string,
  groups: Group[],
  scopesOf: (group: Group) => Scope[],
  leftOut?: number,
): Child {
  const figures = shownFigures(study.metric);
  const cells = (group: Group) => {
    const scopes = scopesOf(group);
    const name = scopes[scopes.length - 1]?.label ?? "";
    return [
      <th class="text">{name}</th>,
      <td>
        <Ask about={() => ({ study, title: t("Answers", "回答"), scopes })}>
          {amount(group.responses)}
        </Ask>
      </td>,
      figures.map((figure, at) => {
        const interval = group.intervals[figure.id];
        return (
          <td class={at === 0 && "first"}>
            <Ask about={() => inquiry(study, figure, group, scopes)}>
              {amount(group.values[figure.id], figure.unit)}
              {interval && <small>{range(interval, figure.unit).replace(/%? – /, "–")}</small>}
            </Ask>
          </td>
        );
      }),
    ];
  };
  const headings = [
    { label: heading, isText: true },
    { label: t("Answers", "回答数") },
    ...figures.map(({ label }) => ({ label: say(label) })),
  ];
  return (
    <Grid
      class="groups"
      headings={headings}
      rows={groups}
      cells={cells}
      first={30}
      leftOut={leftOut}
    />
  );
}

const smallPrint = t("Small print is the 95% interval.", "数字下方的小字为 95% 区间。");

export function platformSection(study: Measured): Section | false {
  const { platforms } = leading(study.metric);
  const scopesOf = ({ name }: Group) => [...leadScopes(study), onPlatform(name)];
  return (
    platforms.length > 1 && {
      id: "platforms",
      title: t("By platform", "各平台表现"),
      note: sentences(leadName(study.metric) + t(".", "。"), smallPrint),
      body: groupTable(study, t("Platform", "平台"), platforms, scopesOf),
    }
  );
}

export function groupSection(study: Measured): Section | false {
  const { by_question_type: types, by_tag: tags } = study.metric;
  const typeScopes = ({ name }: Group) => [ofType(study, name, questionType(name))];
  return (
    (types.length > 1 || tags.length > 0) && {
      id: "groups",
      title: t("By type and tag", "分类表现"),
      note: sentences(t("All questions.", "全部问题。"), smallPrint),
      body: [
        types.length > 1 && (
          <Block id="types" title={t("By question type", "按问题类型")}>
            {groupTable(study, t("Type", "类型"), types, typeScopes)}
          </Block>
        ),
        tags.map(({ name: tag, groups, groups_left_out }) => (
          <Block id="tag" title={t(`By ${tag}`, `按标签“${tag}”`)}>
            {groupTable(study, tag, groups, ({ name }) => [withTag(tag, name)], groups_left_out)}
          </Block>
        )),
      ],
    }
  );
}

export function questionSection(study: Measured): Section | false {
  const { by_question: groups, by_question_left_out: leftOut } = study.metric;
  const scopesOf = ({ name }: Group) => [ofQuestion(name)];
  return (
    groups.length > 0 && {
      id: "questions",
      title: t("By question", "各问题表现"),
      note: smallPrint,
      body: groupTable(study, t("Question", "问题"), groups, scopesOf, leftOut),
    }
  );
}
