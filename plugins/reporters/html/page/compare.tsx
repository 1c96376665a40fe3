import { definitions, Page } from "./frame";
import { changeSections, sides, termsOf } from "@sounding/figures/changes";
import { Grid, textHeading } from "@sounding/figures/grid";
import { Block, Notices, type Section } from "@sounding/figures/parts";
import type { Comparison, Side } from "@sounding/report";
import { amount, metricName, moment, t } from "@sounding/words";
import { h } from "preact";

function runSection(comparison: Comparison): Section {
  const sideNames = termsOf(comparison);
  const texts = (...labels: string[]) => labels.map(textHeading);
  const textCells = (row: string[]) => row.map((cell) => <td class="text">{cell}</td>);
  const runs = sides.flatMap((side) =>
    comparison[side].map(({ run_id, collected_at, partial, summary }) => [
      sideNames[side],
      moment(collected_at).day,
      run_id,
      `${amount(summary.succeeded)} / ${amount(summary.planned)}` +
        (partial ? t(" (partial)", "（不完整）") : ""),
    ]),
  );
  const [metric] = comparison.metrics;
  const unmatched = sides.flatMap((side) => {
    const { platforms = [], questions = [] } = metric?.unmatched[side] ?? {};
    return [
      ...platforms.map((name) => [sideNames[side], t("Platform", "平台"), name]),
      ...questions.map((name) => [sideNames[side], t("Question", "问题"), name]),
    ];
  });
  const leftOut = sides.reduce(
    (sum, side) => sum + (metric?.unmatched[side].questions_left_out ?? 0),
    0,
  );
  const side = t("Side", "期次");
  return {
    id: "runs",
    title: t("What was compared", "比较范围"),
    body: [
      <Grid
        headings={texts(
          side,
          t("Collected", "采集日期"),
          t("Run", "运行编号"),
          t("Succeeded / planned", "成功 / 计划"),
        )}
        rows={runs}
        cells={textCells}
      />,
      unmatched.length > 0 && (
        <Block
          section={{
            id: "unmatched",
            title: t("Left out, with no counterpart", "无法配对，未参与比较"),
            body: (
              <Grid
                headings={texts(side, t("Kind", "类别"), t("Name", "内容"))}
                rows={unmatched}
                cells={textCells}
                leftOut={leftOut}
              />
            ),
          }}
        />
      ),
    ],
  };
}

const terms: [string, string][] = [
  [
    t("Better, worse", "变好、变差"),
    t(
      "The same questions are paired on the same platforms. A change is reported when chance alone " +
        "would give one so large less than 5% of the time (a sign-flip test, with Holm's " +
        "correction across the groups of a table).",
      "两期按相同的问题和平台逐一配对。只有当随机波动造成如此大变化的概率（p 值）低于 5% 时，" +
        "才判定为变好或变差（符号翻转检验；同一表内的各组经 Holm 校正）。",
    ),
  ],
  [
    t("No clear change", "无明确变化"),
    t(
      "The difference cannot be told from chance. That does not prove that nothing changed.",
      "差异无法与随机波动区分，但这并不证明没有变化。",
    ),
  ],
];

export function ComparePage({ comparison }: { comparison: Comparison }) {
  const { metrics, experiment } = comparison;
  const days = (side: Side) => {
    const all = [...new Set(comparison[side].map((run) => moment(run.collected_at).day))].sort();
    return all.filter((_, at) => at === 0 || at === all.length - 1).join(" – ");
  };
  const sections = metrics.flatMap((metric, at) => {
    const prefix = at > 0 ? `${metricName(metric)} · ` : "";
    return changeSections(
      comparison,
      metric,
      at === 0 && <Notices phrases={comparison.notices} />,
    ).map((section) => ({
      ...section,
      title: prefix + section.title,
    }));
  });
  return (
    <Page
      kind={
        comparison.channels
          ? t("Two channels", "渠道对比报告")
          : t("Before and after", "两期对比报告")
      }
      subject={metrics[0]?.traits.report_title ? metricName(metrics[0]) : experiment}
      facts={sides.map((side) => [termsOf(comparison)[side], days(side)])}
      sections={[
        ...sections,
        runSection(comparison),
        definitions(
          metrics.flatMap(({ figures }) => figures),
          terms,
        ),
      ]}
      footer={`Sounding · ${experiment}`}
    />
  );
}
