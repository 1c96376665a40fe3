// How much of the run the figures rest on.

import { hasAnswers, type Report, type Run } from "./data";
import { capNotice } from "./drawer";
import { isForClient, isPaper } from "@sounding/edition";
import { Grid, textHeading } from "@sounding/figures/grid";
import { Block, Notices, type Section } from "@sounding/figures/parts";
import { Samples } from "@sounding/figures/samples";
import { amount, sentences, statusNames, t, unknown } from "@sounding/words";
import { type ComponentChildren, h } from "preact";

const losses = ["refused", "truncated", "failed", "pending"] as const;

export function lossBanner({ partial, summary }: Run): ComponentChildren {
  const lost = [...losses, "failed_verdicts" as const]
    .filter((status) => summary[status] > 0)
    .map((status) => `${statusNames[status].toLowerCase()} ${amount(summary[status])}`)
    .join(t(", ", "、"));
  if (!partial && lost === "") return null;
  const [got, planned] = [amount(summary.succeeded), amount(summary.planned)];
  return (
    <p class={partial ? "banner partial" : "banner"}>
      {partial && <b>{t("This report is partial. ", "本报告的数据不完整。")}</b>}
      {sentences(
        t(`${got} of ${planned} samples succeeded.`, `计划采样 ${planned} 次，成功 ${got} 次。`),
        lost !== "" && t(`Left out of the figures: ${lost}.`, `未计入指标的有：${lost}。`),
      )}
    </p>
  );
}

export function madeUpBanner({ run }: Report): ComponentChildren {
  if (!run.has_samples) return null;
  return (
    <p class="banner">
      <b>{t("Sample data. ", "示例数据。")}</b>
      {t(
        "This report includes answers marked as written samples, which no real assistant gave.",
        "本报告含有标记为示例的回答，它们是编写的样例，并非真实 AI 助手的回答。",
      )}
    </p>
  );
}

function failureSection({ failures }: Run): Section {
  const texts = [t("Platform", "平台"), t("Status", "状态")];
  if (!isForClient) texts.push(t("Reason", "原因"));
  return {
    id: "failures",
    title: isForClient
      ? t("What was left out", "未计入的样本")
      : t("What was left out, and why", "未计入的样本及原因"),
    body: (
      <Grid
        headings={[...texts.map(textHeading), { label: t("Samples", "次数") }]}
        rows={[...failures].sort((a, b) => b.count - a.count)}
        cells={({ platform, status, reason, count }) => [
          <th class="text">{platform || unknown}</th>,
          <td class="text">{statusNames[status]}</td>,
          !isForClient && <td class="text">{reason || unknown}</td>,
          <td>{amount(count)}</td>,
        ]}
      />
    ),
  };
}

export function sampleSection(report: Report): Section {
  const { run } = report;
  const noun = hasAnswers(run) ? t("answers", "回答") : t("records", "记录");
  return {
    id: "samples",
    title: t("Samples", "采样情况"),
    note: sentences(
      t(
        `Only ${noun} that succeeded and were judged count.`,
        `只有成功取得并完成评判的${noun}才计入指标。`,
      ),
      !isPaper &&
        (capNotice(report) ||
          t("This file holds the text of every one.", `本文件收录了全部成功${noun}的原文。`)),
    ),
    body: [
      <Samples platforms={run.platforms} total={run.summary} />,
      run.failures.length > 0 && <Block section={failureSection(run)} />,
      <Notices phrases={run.notices} />,
    ],
  };
}
