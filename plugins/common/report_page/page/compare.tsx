import { definitions, Page } from "./frame";
import { commentarySection } from "./letterhead";
import { ChangeCards, collectionCount, daysOf, PlatformBars, poolTable } from "./period";
import { isForClient } from "@sounding/edition";
import { changeSections, sides, termsOf } from "@sounding/figures/changes";
import { Grid, textHeading } from "@sounding/figures/grid";
import { Block, Notices, present, type Section } from "@sounding/figures/parts";
import type { ComparedMetric, Comparison, Side } from "@sounding/report";
import { amount, metricName, moment, say, t } from "@sounding/words";
import { type ComponentChildren, h } from "preact";

const texts = (...labels: string[]) => labels.map(textHeading);
const textCells = (row: string[]) => row.map((cell) => <td class="text">{cell}</td>);

function runTable(comparison: Comparison): ComponentChildren {
  const sideNames = termsOf(comparison);
  const runs = sides.flatMap((side) =>
    comparison[side].map(({ run_id, collected_at, partial, summary }) => [
      sideNames[side],
      moment(collected_at).day,
      run_id,
      `${amount(summary.succeeded)} / ${amount(summary.planned)}` +
        (partial ? t(" (partial)", "（不完整）") : ""),
    ]),
  );
  const headings = texts(
    t("Side", "期次"),
    t("Collected", "采集日期"),
    t("Run", "运行编号"),
    t("Succeeded / planned", "成功 / 计划"),
  );
  return <Grid headings={headings} rows={runs} cells={textCells} />;
}

function scopeSection(comparison: Comparison, runs: ComponentChildren): Section {
  const sideNames = termsOf(comparison);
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
      runs,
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

/** Each metric's sections in turn. */
function analystSections(comparison: Comparison): Section[] {
  return comparison.metrics.flatMap((metric, at) => {
    const prefix = at > 0 ? `${metricName(metric)} · ` : "";
    return changeSections(
      comparison,
      metric,
      at === 0 && <Notices phrases={comparison.notices} />,
    ).map((section) => ({ ...section, title: prefix + section.title }));
  });
}

const blocks = (sections: Section[]) => sections.map((section) => <Block section={section} />);

const wordsIn = (sections: Section[]) => sections.find(({ id }) => id === "summary")?.body;

/** The first metric in full, from its words on. Each other has a sentence there, and a section. */
function clientSections(comparison: Comparison): Section[] {
  const [metric, ...others] = comparison.metrics;
  if (!metric) return present([commentarySection()]);
  const parts = changeSections(comparison, metric, null);
  const above: Partial<Record<string, ComponentChildren>> = {
    figures: !comparison.channels && <ChangeCards comparison={comparison} metric={metric} />,
    platforms: <PlatformBars comparison={comparison} metric={metric} />,
  };
  const headlines = others.map((other) => (
    <p class="finding">
      <b>{metricName(other) + t(": ", "：")}</b>
      {other.summary.slice(0, 1).map(say)}
    </p>
  ));
  const sectionOf = (other: ComparedMetric): Section => {
    const own = changeSections(comparison, other, null);
    const tables = own.filter(({ id }) => id !== "summary" && id !== "types");
    return { id: "metric", title: metricName(other), body: [wordsIn(own), blocks(tables)] };
  };
  return present<Section>([
    {
      id: "conclusions",
      title: t("Conclusions", "结论"),
      body: [wordsIn(parts), <div>{headlines}</div>],
    },
    commentarySection(),
    ...parts
      .filter(({ id }) => id !== "summary")
      .map((part) => ({ ...part, body: [above[part.id], part.body] })),
    ...others.map(sectionOf),
  ]);
}

function kindOf({ channels, periods }: Comparison): string {
  if (channels) return t("Two channels", "渠道对比报告");
  if (!periods) return t("Before and after", "两期对比报告");
  const [before, after] = periods.map(say);
  return t(`${after}, beside ${before}`, `${after}报告（对比${before}）`);
}

export function ComparePage({ comparison }: { comparison: Comparison }) {
  const { metrics, experiment, periods, notices } = comparison;
  const isPlain = isForClient || periods !== undefined;
  const fact = (side: Side) =>
    periods ? collectionCount(comparison[side].length) : daysOf(comparison, side);
  return (
    <Page
      kind={kindOf(comparison)}
      subject={metrics[0]?.traits.report_title ? metricName(metrics[0]) : experiment}
      facts={sides.map((side) => [termsOf(comparison)[side], fact(side)])}
      banner={isPlain && notices.map((notice) => <p class="banner">{say(notice)}</p>)}
      sections={present([
        ...(isPlain
          ? clientSections(comparison)
          : [commentarySection(), ...analystSections(comparison)]),
        scopeSection(comparison, isPlain ? poolTable(comparison) : runTable(comparison)),
        definitions(
          metrics.flatMap(({ figures }) => figures),
          terms,
        ),
      ])}
      footer={`Sounding · ${experiment}`}
    />
  );
}
