// A board of ranked topics: tables of the forms `ranking` and `timeline`.

import type { Report, Run } from "./data";
import { Notices, type Section } from "@sounding/figures/parts";
import { Ranking } from "@sounding/figures/ranking";
import { boardSections } from "@sounding/figures/sections";
import type { Column, Metric } from "@sounding/report";
import { amount, moment, say, t } from "@sounding/words";
import { type ComponentChildren, h } from "preact";

export const isBoard = ({ traits }: Metric) => traits.form === "board";

export function isOfTopics({ kinds, summary, metrics }: Run): boolean {
  if (summary.succeeded > 0) return kinds.topic === summary.succeeded;
  return metrics.length > 0 && metrics.every(isBoard);
}

/** Where no metric gives the board, the records themselves do. */
function bareBoard({ answers }: Report): Section[] {
  const rows = answers
    .flatMap(([{ text, source_url, fields }]) =>
      typeof fields?.rank === "number"
        ? [{ ...fields, rank: fields.rank, topic: text, link: source_url }]
        : [],
    )
    .sort((a, b) => a.rank - b.rank);
  const columns: Column[] = [
    { id: "rank", label: { en: "Rank", zh: "排名" }, unit: "count" },
    { id: "topic", label: { en: "Topic", zh: "话题" } },
    { id: "heat", label: { en: "Heat", zh: "热度" }, unit: "count" },
  ];
  if (rows.length === 0) return [];
  const body = <Ranking table={{ id: "board", columns, rows: [] }} rows={rows} />;
  return [{ id: "board", title: t("Board", "热搜榜"), body }];
}

export function topicSections(report: Report): Section[] {
  const { metrics, kinds } = report.run;
  const sections = metrics.flatMap(boardSections);
  if (sections.length > 0) return sections;
  const remarks = metrics.flatMap((metric) => (isBoard(metric) ? metric.notices : []));
  const bare = kinds.topic ? bareBoard(report) : [];
  if (remarks.length === 0) return bare;
  return [
    {
      id: "board",
      title: t("Board", "热搜榜"),
      body: [bare[0]?.body, <Notices phrases={remarks} />],
    },
  ];
}

/** What the source said of its board, such as that it is stale and how old. */
export function boardBanner({ run }: Report): ComponentChildren {
  if (!run.kinds.topic) return null;
  return [
    run.notices
      .filter(({ source }) => source !== undefined)
      .map((notice) => <p class={run.partial ? "banner partial" : "banner"}>{say(notice)}</p>),
    isOfTopics(run) && run.metrics.some(({ traits }) => traits.report_title) && (
      <p class="banner">
        {t(
          "In the figures, each topic counts as one answer.",
          "各项指标中，每个话题按一条回答计。",
        )}
      </p>
    ),
  ];
}

export function boardFacts({ collected_at, kinds }: Run): [string, string][] {
  const { day, time } = moment(collected_at);
  return [
    [t("Collected", "采集时间"), `${day} ${time}`],
    [t("Topics", "话题数"), amount(kinds.topic)],
  ];
}

export const boardTerms: [string, string][] = [
  [
    t("Rank", "排名"),
    t(
      "The board's own, which does not always follow heat. Ads are left out.",
      "榜单给出的名次，不一定按热度排列。广告已剔除。",
    ),
  ],
  [
    t("Movement", "走势"),
    t(
      "Since the board before. New is a topic that no earlier board in the period had; Back is " +
        "one that had left. It is unknown on the first board, after a gap in watching, and on a " +
        "stale board.",
      "与上一份榜单相比。“新上榜”指统计期内首次出现，“重回榜单”指下榜后再次出现。" +
        "第一份榜单、监测中断之后以及过时的榜单没有走势。",
    ),
  ],
  [
    t("Time on the board", "在榜时长"),
    t(
      "The time between consecutive boards that both had the topic. Gaps in watching are not " +
        "counted, so the real time may be longer.",
      "相邻两份榜单都有该话题时，累计其间的时长。监测中断期间不计，因此实际时长可能更长。",
    ),
  ],
];
