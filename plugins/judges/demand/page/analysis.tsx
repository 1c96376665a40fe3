// Having a model read the notes, as a rejudging of the run that collected them.

import type { AnalysedWork } from "./analyses";
import { AnalysisChooser } from "./analysis-chooser";
import { idOf, summaryOf } from "./briefs";
import { type ChatGroups, loadChatGroups } from "./chat-groups";
import { Figures } from "./figures";
import { modelChoice, usableModels } from "./models";
import { goToStage, NextStage, NothingRead } from "./navigation";
import { isPartial, LiveRun, PartialAnalysis } from "./progress";
import { RepeatPanel } from "./repeating";
import { experimentId, followerIn, type Work } from "./work";
import { Button, type Choice, Empty, Field, Fragment, h, href, LinkButton, Loaded } from "sounding";
import { metricIn, Notices, Panel, type Platform, post, refresh, type Report } from "sounding";
import { present, Select, t, useAttempt, useData, useState, when } from "sounding";

const NoModel = () => (
  <Panel>
    <Empty
      icon="plug"
      title={t("No model is ready", "还没有可用的模型")}
      action={
        <LinkButton href={href("platforms")}>{t("See the platforms", "前往平台与登录")}</LinkButton>
      }
    >
      {t("The analysis needs one model's key.", "分析需要至少一个模型的 API 密钥。")}
    </Empty>
  </Panel>
);

function ChatGroupField(props: {
  groups: ChatGroups;
  value: string | undefined;
  set: (variable: string | undefined) => void;
}) {
  const label = t("Send new leads to", "新线索发送到");
  const choices: Choice<string | undefined>[] = [
    [undefined, t("Nobody", "不发送")],
    ...props.groups.all.map(({ variable }): Choice<string> => [variable, variable]),
  ];
  const help = t(
    "The chat groups to which this workspace's experiments send alerts. Each lead is sent once.",
    "可选的是工作区各实验中已设置消息提醒（webhook）的群。每条线索只发送一次。",
  );
  return (
    <Field label={label} help={help}>
      <Select label={label} value={props.value} choices={choices} set={props.set} />
    </Field>
  );
}

function SettingsPanel(props: {
  work: Work;
  reading: Report;
  models: Platform[];
  groups: ChatGroups;
}) {
  const { work, reading, models, groups } = props;
  const before = work.analysis?.config.judges.find(({ type }) => type === "demand")?.params.llm;
  const [llm, setLlm] = useState((models.find(({ name }) => name === before) ?? models[0])?.name);
  const briefs: Choice<string | undefined>[] = [
    ...work.confirmed.map((each): Choice<string> => [
      idOf(each),
      `${summaryOf(each)} · ${when(each.created_at)}`,
    ]),
    [undefined, t("None: no lead is more than possible", "不使用（线索最多为“可能匹配”）")],
  ];
  const [brief, setBrief] = useState(work.brief?.version ?? briefs[0]?.[0]);
  const [variable, setVariable] = useState(groups.usual);
  const group = groups.all.find((each) => each.variable === variable);
  const [complaint, attempt] = useAttempt();
  const source = followerIn(reading)?.name;
  // With no brief the business is unknown, so no trade's wording may be assumed.
  const params = brief ? { llm, brief } : { llm, trade: "general" };
  const document = {
    id: experimentId,
    models: present([models.find(({ name }) => name === llm)?.entry ?? llm]),
    judges: [{ type: "demand", sources: source === undefined ? undefined : [source], params }],
    metrics: ["leads"],
    reporters: group && ["xlsx", "html", group.reporter],
    language: t("en", "zh"),
  };
  const analyse = async () => {
    await post(`runs/${reading.run_id}/rejudge`, { document });
    // In place of an earlier analysis that the address may name.
    goToStage(work, "analysis", { run: reading.run_id });
    refresh();
  };
  const [briefLabel, modelLabel] = [t("Match against", "匹配的业务需求"), t("Model", "模型")];
  return (
    <>
      <Panel
        id="analyse"
        title={
          work.analysis
            ? t("Analyse again", "重新分析")
            : t("Who is asking to buy?", "分析谁有需求")
        }
        note={t(
          "About one call for each note and 20 of its comments, which the model's provider may bill. " +
            "No author or link is sent.",
          "每篇笔记连同每 20 条评论约调用一次模型，可能产生费用。不会发送作者和链接。",
        )}
      >
        <div class="form">
          <div class="in-pairs">
            <div class="form">
              <Field label={briefLabel}>
                <Select label={briefLabel} value={brief} choices={briefs} set={setBrief} />
              </Field>
              <Field label={modelLabel}>
                <Select
                  label={modelLabel}
                  value={llm}
                  choices={models.map(modelChoice)}
                  set={setLlm}
                />
              </Field>
              <ChatGroupField groups={groups} value={group?.variable} set={setVariable} />
            </div>
          </div>
          {complaint}
          <div class="actions">
            <Button
              kind={work.analysis ? undefined : "primary"}
              icon="play"
              action={() => attempt(analyse)}
            >
              {t("Start the analysis", "开始分析")}
            </Button>
          </div>
        </div>
      </Panel>
      <RepeatPanel reading={reading} analysis={document} />
    </>
  );
}

function ResultPanel({ work, analysis }: { work: Work; analysis: Report }) {
  const metric = metricIn(analysis, "leads");
  if (!metric) return null;
  return (
    <Panel
      id="result"
      title={t("What was found", "分析结果")}
      note={when(analysis.started_at)}
      actions={
        <NextStage work={work} to="list">
          {t("See the leads", "查看线索")}
        </NextStage>
      }
    >
      <Figures analysis={analysis} />
      <Notices phrases={metric.notices} />
    </Panel>
  );
}

export function AnalysisStage(props: { work: AnalysedWork }) {
  // Here an analysis that failed is shown, since this is where it is tried again.
  const work = { ...props.work, analysis: props.work.attempt };
  const { reading, analysis } = work;
  const data = useData(() => Promise.all([usableModels(), loadChatGroups()]), []);
  const going = [reading, analysis].find((report) => report?.state === "running");
  if (going) return <LiveRun report={going} />;
  if (!reading?.summary.succeeded) return <NothingRead work={work} />;
  return (
    <>
      <AnalysisChooser work={work} stage="analysis" />
      {analysis && isPartial(work, analysis) && <PartialAnalysis work={work} analysis={analysis} />}
      {analysis && <ResultPanel work={work} analysis={analysis} />}
      <Loaded data={data}>
        {([models, groups]) =>
          models.length > 0 ? (
            <SettingsPanel work={work} reading={reading} models={models} groups={groups} />
          ) : (
            <NoModel />
          )
        }
      </Loaded>
    </>
  );
}
