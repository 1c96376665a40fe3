import { boardBanner, boardFacts, boardTerms, isBoard, isOfTopics, topicSections } from "./board";
import { hasAnswers, type Report, type Run } from "./data";
import { Drawer } from "./drawer";
import { definitions, Page } from "./frame";
import { commentarySection } from "./letterhead";
import { lossBanner, madeUpBanner, sampleSection } from "./samples";
import { isPaper } from "@sounding/edition";
import { figureInquiry, type Inquiry, leadScopes, type Study } from "@sounding/figures/evidence";
import { usePrinting } from "@sounding/figures/grid";
import { Block, Notices, present, type Section } from "@sounding/figures/parts";
import {
  figureSections,
  keyFindingSection,
  listSections,
  tableSections,
  trendSection,
} from "@sounding/figures/sections";
import { isList, type Metric } from "@sounding/report";
import { amount, listed, metricName, moment, say, t, unknown } from "@sounding/words";
import { Fragment, h } from "preact";
import { useMemo, useState } from "preact/hooks";

const terms: [string, string][] = [
  [
    t("95% interval", "95% 区间"),
    t(
      "Assistants answer differently each time, so every figure is an estimate. With five " +
        "questions or more, the interval is where it would likely fall over many similar " +
        "questions. With fewer, it speaks only of those questions. Repeats of a question are not " +
        "taken as independent.",
      "AI 每次的回答都不尽相同，因此每个数字都是估计值。问题达到 5 个时，" +
        "区间表示换一批同类问题后真实水平很可能所在的范围；不足 5 个时，只反映这些问题本身。" +
        "同一问题的多次回答不视为相互独立。",
    ),
  ],
  [
    unknown,
    t("Unknown: there was nothing to count. It is not 0.", "未知：没有可供计算的回答，不等于 0。"),
  ],
];

function facts(run: Run): [string, string][] {
  const platforms = run.platforms.map(({ name }) => name).filter(Boolean);
  const first = run.metrics[0];
  const questions: [string, string] = [
    t("Questions", "问题"),
    amount(first && first.by_question.length + (first.by_question_left_out ?? 0)),
  ];
  return [
    [t("Collected", "采集日期"), moment(run.collected_at).day],
    [t("Platforms", "平台"), platforms.length === 1 ? platforms.join() : amount(platforms.length)],
    ...(hasAnswers(run) ? [questions] : []),
    [
      hasAnswers(run) ? t("Answers", "有效回答") : t("Records", "有效记录"),
      amount(run.summary.succeeded),
    ],
  ];
}

/** The file holds only the latest collection's answers, so only its point leads to any. */
function sectionsOf(study: Study, run: Run): Section[] {
  if (isList(study.metric)) return listSections(study);
  const trend = trendSection(study.metric, run, ({ run_id, group }, figure) =>
    run_id === run.run_id
      ? () => study.inspect(figureInquiry(figure, group, leadScopes(study)))
      : undefined,
  );
  return figureSections(study, trend);
}

const blocks = (sections: Section[]) => sections.map((section) => <Block section={section} />);

function Folded({ sections }: { sections: Section[] }) {
  const isPrinting = usePrinting();
  if (sections.length === 0) return null;
  return (
    <details class="folded" open={isPrinting}>
      <summary>{t("More: ", "更多：") + listed(sections.map(({ title }) => title))}</summary>
      {blocks(sections)}
    </details>
  );
}

/** A metric that the report is not about takes one section. Beside one that it is about, its long
 * lists are folded away, or left off paper. */
function sideSection(study: Study, run: Run, folds: boolean): Section {
  const [overview, ...rest] = sectionsOf(study, run);
  const isLong = ({ id }: Section) =>
    folds && (id === "groups" || id === "questions" || (isPaper && id === "trend"));
  const appendix = tableSections(study, "appendix");
  const more = [...rest.filter(isLong), ...appendix];
  return {
    id: `metric:${study.metric.id}`,
    title: metricName(study.metric),
    body: [
      overview?.body,
      blocks(rest.filter((section) => !isLong(section))),
      folds ? !isPaper && <Folded sections={more} /> : blocks(more),
    ],
  };
}

/** For a run with no metric that counts its sources. The reporter has counted them, as "". */
function sourceSection({ sources, metrics }: Run, studyOf: (metric: Metric) => Study) {
  if (!sources) return false;
  const none = { name: "", responses: 0, questions: 0, values: {}, intervals: {} };
  const groups = {
    total: none,
    by_platform: [],
    by_question: [],
    by_question_type: [],
    by_tag: [],
  };
  const lead = metrics[0]?.lead ?? null;
  const own = {
    id: "",
    type: "",
    judge: null,
    traits: {},
    figures: [],
    lead,
    ...groups,
    ...sources,
  };
  const tables = tableSections(studyOf(own), "middle");
  return (
    tables.length + sources.notices.length > 0 && {
      id: "sources",
      title: t("Sources", "信源"),
      note: t("The sites and pages that the answers rest on.", "AI 回答所依据的网站和页面。"),
      body: [blocks(tables), <Notices phrases={sources.notices} />],
    }
  );
}

function ReportBody({ report, studyOf }: { report: Report; studyOf: (metric: Metric) => Study }) {
  const { run } = report;
  const measured = run.metrics.filter((metric) => !isBoard(metric));
  const main = measured.filter(({ traits }) => traits.report_title);
  const ofEachMain = (sections: (study: Study) => Section[]) =>
    main.flatMap((metric) => {
      const prefix = main.length > 1 ? `${metricName(metric)} · ` : "";
      return sections(studyOf(metric)).map((part) => ({ ...part, title: prefix + part.title }));
    });
  const isOfBoard = isOfTopics(run);
  const boards = topicSections(report);
  const hasEstimates = measured.length === 0 ? !isOfBoard : !measured.every(isList);
  const kind = say(main[0]?.traits.report_title ?? { en: "Report", zh: "评测报告" });
  return (
    <Page
      kind={isOfBoard ? t("Hot-search report", "热搜报告") : kind}
      subject={main.map(metricName).join(" · ") || run.experiment}
      facts={isOfBoard ? boardFacts(run) : facts(run)}
      banner={[
        madeUpBanner(report),
        boardBanner(report),
        !(isOfBoard && run.failures.length + run.summary.pending === 0) && lossBanner(run),
      ]}
      sections={present([
        commentarySection(),
        ...(isOfBoard ? boards : []),
        keyFindingSection(run.metrics),
        ...ofEachMain((study) => sectionsOf(study, run)),
        ...measured
          .filter((metric) => !main.includes(metric))
          .map((metric) => sideSection(studyOf(metric), run, main.length > 0)),
        ...(isOfBoard ? [] : boards),
        sourceSection(run, studyOf),
        ...(isPaper ? [] : ofEachMain((study) => tableSections(study, "appendix"))),
        (!isOfBoard || run.failures.length > 0) && sampleSection(report),
        definitions(
          measured.flatMap(({ figures }) => figures),
          [...(boards.length > 0 ? boardTerms : []), ...(hasEstimates ? terms : [])],
        ),
      ])}
      footer={present([
        "Sounding",
        run.experiment,
        run.run_id,
        run.rejudge_of && t(`judged anew from ${run.rejudge_of}`, `重新评判自 ${run.rejudge_of}`),
      ]).join(" · ")}
    />
  );
}

export function ReportPage({ report }: { report: Report }) {
  const [asked, ask] = useState<{ metric: Metric; inquiry: Inquiry }>();
  const body = useMemo(() => {
    const studyOf = (metric: Metric): Study => ({
      metric,
      isOfAnswers: hasAnswers(report.run),
      inspect: (inquiry) => ask({ metric, inquiry }),
      platformName: (name) => name,
    });
    return <ReportBody report={report} studyOf={studyOf} />;
  }, [report]);
  return (
    <>
      {body}
      {asked && <Drawer report={report} {...asked} onClose={() => ask(undefined)} />}
    </>
  );
}
