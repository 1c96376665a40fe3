// A metric's figures: its cards, and its groups by platform, type, tag and question.

import { isPaper } from "../edition";
import { cardFigures, type Figure, type Group, isList, leading, shownFigures } from "../report";
import { differencesBy, type GroupDifference } from "../report";
import { amount, answerCount, isFraction, leadName, questionCount, questionType } from "../words";
import { listed, range, recordCount, say, sentences, t } from "../words";
import { Ask, figureInquiry, leadScopes, ofQuestion, ofType, onPlatform } from "./evidence";
import type { Scope, Study } from "./evidence";
import { Grid, type Paging, textHeading } from "./grid";
import { Block, classes, Notices, type Section, Whisker } from "./parts";
import { Fragment, h } from "preact";

/** The metric's own sentence, with the values of the figures that it names. */
function Gist({ study: { metric } }: { study: Study }) {
  if (!metric.gist) return null;
  const { values } = leading(metric).group;
  const pieces = say(metric.gist)
    .split(/(\{\w+\})/)
    .map((piece) => {
      const figure = metric.figures.find(({ id }) => piece === `{${id}}`);
      return figure ? <b>{amount(values[figure.id], figure.unit)}</b> : piece;
    });
  return <p class="gist">{pieces}</p>;
}

function Card(props: { study: Study; figure: Figure; group: Group; scopes: Scope[] }) {
  const { study, figure, group, scopes } = props;
  const { id, label, definition, unit, higher_is_better } = figure;
  const isEstimate = !isList(study.metric);
  const [value, interval] = [group.values[id], isEstimate ? group.intervals[id] : undefined];
  return (
    <Ask class="card" study={study} inquiry={figureInquiry(figure, group, scopes)}>
      <span class="label" data-figure={id} title={say(definition)}>
        {say(label)}
      </span>
      <span class="value">
        <strong>{amount(value, unit)}</strong>
        {!higher_is_better && <small>{t("lower is better", "越低越好")}</small>}
      </span>
      {value != null && interval && isFraction(unit) && (
        <Whisker at={value} low={interval[0]} high={interval[1]} />
      )}
      {unit !== "count" && isEstimate && (
        <small class="interval">
          {interval
            ? `${t("95% interval", "95% 区间")} ${range(interval, unit)}`
            : t("No interval: too few answers, or all alike", "样本太少或数值全部相同，没有区间")}
        </small>
      )}
    </Ask>
  );
}

/** The figures that matter most in a type of question that does not lead. */
function OtherTypes({ study }: { study: Study }) {
  const { metric } = study;
  const blocks = metric.by_question_type.map((group) => {
    const wanted =
      metric.by_question_type.length < 2 ? [] : (metric.traits.also_shown?.[group.name] ?? []);
    const figures = cardFigures(metric, group).filter(
      ({ id }) => wanted.includes(id) && group.values[id] != null,
    );
    const [name, counted] = [questionType(metric, group.name), answerCount(group.responses)];
    return (
      figures.length > 0 && (
        <div data-part={`type:${group.name}`}>
          <p class="note">{t(`${name}: ${counted}.`, `${name}，共 ${counted}：`)}</p>
          <div class="cards across-4">
            {figures.map((figure) => (
              <Card {...{ study, figure, group }} scopes={[ofType(study, group.name)]} />
            ))}
          </div>
        </div>
      )
    );
  });
  return <>{blocks}</>;
}

/** Of the headline, and of any other figure in which the groups differ. */
function Differences({ figures, among }: { figures: Figure[]; among: GroupDifference[] }) {
  const [headline, ...rest] = figures.flatMap(({ id, label }) =>
    among.filter(({ figure }) => figure === id).map((each) => ({ ...each, label })),
  );
  if (!headline) return null;
  // Among many figures, chance alone would make some differ.
  const clear = rest.filter(({ p_value }) => p_value * (rest.length + 1) < 0.05);
  const others = listed(clear.map(({ label }) => say(label)));
  return (
    <p class="note difference">
      {sentences(
        say(headline.words),
        rest.length > 0 &&
          (others
            ? t(
                `Of the other figures, they differ in: ${others}.`,
                `其他指标中确有差异的是：${others}。`,
              )
            : t("No other figure clearly differs.", "其他指标均无明确差异。")),
      )}
    </p>
  );
}

export function Overview({ study }: { study: Study }) {
  const { metric, isOfAnswers } = study;
  const { group } = leading(metric);
  const figures = cardFigures(metric, group);
  const across = [4, 5, 3].find((count) => figures.length % count === 0) ?? 4;
  const counted = (isOfAnswers ? answerCount : recordCount)(group.responses);
  const questions = questionCount(group.questions);
  const basis = sentences(
    metric.by_question.length === 0 || isList(metric)
      ? t(`From ${counted}.`, `基于 ${counted}。`)
      : t(
          `${leadName(metric)}: ${counted} to ${questions}.`,
          `统计范围：${leadName(metric)}，共 ${questions}、${counted}。`,
        ),
    metric.lead !== null &&
      t("The other questions are shown apart, below.", "其余问题在下文单独列出。"),
  );
  return (
    <>
      <Gist study={study} />
      <p class="note">
        {basis}
        <span class="on-screen">
          {t(" Click any figure for the text behind it.", "点击任一数字，可查看对应的原文。")}
        </span>
      </p>
      <div class={`cards across-${across}`}>
        {figures.map((figure) => (
          <Card study={study} figure={figure} group={group} scopes={leadScopes(study)} />
        ))}
      </div>
      <OtherTypes study={study} />
      <Notices phrases={metric.notices} />
    </>
  );
}

const mostFiguresOnPaper = 6;

/** Groups are in no order of importance, and paper cannot be asked for more. */
const firstGroups = isPaper ? 500 : 30;

function GroupGrid(
  props: Paging<Group> & {
    study: Study;
    heading: string;
    rows: Group[];
    scopesOf: (group: Group) => Scope[];
    differences?: GroupDifference[];
  },
) {
  const { study, heading, scopesOf } = props;
  const all = shownFigures(study.metric);
  const figures = isPaper ? all.slice(0, mostFiguresOnPaper) : all;
  const counted = study.isOfAnswers ? t("Answers", "回答数") : t("Records", "记录数");
  const cells = (group: Group) => {
    const scopes = scopesOf(group);
    return [
      <th class="text">{scopes[scopes.length - 1]?.label}</th>,
      <td>
        <Ask study={study} inquiry={{ title: `${counted} ${amount(group.responses)}`, scopes }}>
          {amount(group.responses)}
        </Ask>
      </td>,
      figures.map((figure, at) => {
        const interval = group.intervals[figure.id];
        return (
          <td class={classes(at === 0 && "first")}>
            <Ask study={study} inquiry={figureInquiry(figure, group, scopes)}>
              {amount(group.values[figure.id], figure.unit)}
              {interval && <small>{range(interval, figure.unit).replace(/%? – /, "–")}</small>}
            </Ask>
          </td>
        );
      }),
    ];
  };
  const labels = [counted, ...figures.map(({ label }) => say(label))];
  const headings = [textHeading(heading), ...labels.map((label) => ({ label }))];
  return (
    <>
      <Grid {...props} class="groups" headings={headings} cells={cells} first={firstGroups} />
      <Differences figures={all} among={props.differences ?? []} />
    </>
  );
}

const smallPrint = t("Small print is the 95% interval.", "数字下方的小字为 95% 区间。");

export function platformSection(study: Study): Section | false {
  const { platforms } = leading(study.metric);
  const scopesOf = ({ name }: Group) => [...leadScopes(study), onPlatform(study, name)];
  return (
    platforms.length > 1 && {
      id: "platforms",
      title: t("By platform", "各平台表现"),
      note: sentences(leadName(study.metric) + t(".", "。"), smallPrint),
      body: (
        <GroupGrid
          study={study}
          heading={t("Platform", "平台")}
          rows={platforms}
          differences={differencesBy(study.metric, "platform")}
          scopesOf={scopesOf}
        />
      ),
    }
  );
}

export function groupSection(study: Study): Section | false {
  const { metric } = study;
  const { by_question_type: types, by_tag: tags } = metric;
  const typeScopes = ({ name }: Group) => [
    { ...ofType(study, name), label: questionType(metric, name) },
  ];
  const blocks: Section[] = tags.map(({ name: tag, groups, groups_left_out }) => ({
    id: "tag",
    title: t(`By ${tag}`, `按标签“${tag}”`),
    body: (
      <GroupGrid
        study={study}
        heading={tag}
        rows={groups}
        leftOut={groups_left_out}
        differences={differencesBy(metric, "tag", tag)}
        scopesOf={({ name }) => [{ label: name, filter: { tag: [tag, name] } }]}
      />
    ),
  }));
  if (types.length > 1) {
    blocks.unshift({
      id: "types",
      title: t("By question type", "按问题类型"),
      body: (
        <GroupGrid
          study={study}
          heading={t("Type", "类型")}
          rows={types}
          differences={differencesBy(metric, "question_type")}
          scopesOf={typeScopes}
        />
      ),
    });
  }
  return (
    blocks.length > 0 && {
      id: "groups",
      title: t("By type and tag", "分类表现"),
      note: sentences(t("All questions.", "全部问题。"), smallPrint),
      body: blocks.map((block) => <Block section={block} />),
    }
  );
}

export function questionSection(study: Study): Section | false {
  const { metric, fetchRows } = study;
  return (
    metric.by_question.length > 0 && {
      id: "questions",
      title: t("By question", "各问题表现"),
      note: smallPrint,
      body: (
        <GroupGrid
          study={study}
          heading={t("Question", "问题")}
          rows={metric.by_question}
          leftOut={metric.by_question_left_out}
          fetchFrom={fetchRows && ((offset) => fetchRows<Group>(undefined, offset))}
          scopesOf={({ name }) => [ofQuestion(name)]}
        />
      ),
    }
  );
}
