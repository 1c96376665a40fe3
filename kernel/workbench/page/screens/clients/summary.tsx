// A client's figures, spending and concerns, as the overview and the client's own page show them.

import { Headline } from "../runs";
import type { Overview, Standing } from "./standing";
import { verdictName } from "@sounding/figures/changes";
import { Badge, classes, Facts, Fragment, h, href, isFraction, may, moment, money } from "sounding";
import { signed, StateBadge, t, when } from "sounding";

/** How many of each an overview's tile has room for. */
const inBrief = 3;

function Move({ standing: { move, latest } }: { standing: Standing }) {
  if (!move || !latest?.headline) return null;
  const { unit } = latest.headline.figure;
  const isClear = move.verdict === "up" || move.verdict === "down";
  const size =
    signed(move.difference ?? 0, unit) + (isFraction(unit) ? t(" points", " 个百分点") : "");
  const tone = move.is_better === undefined ? "info" : move.is_better ? "good" : "bad";
  return (
    <span title={t("Since ", "对比 ") + moment(move.since).day}>
      {isClear ? <Badge tone={tone}>{size}</Badge> : <Badge>{verdictName(move)}</Badge>}
    </span>
  );
}

function Figure({ standing }: { standing: Standing }) {
  const { id, last, latest } = standing;
  const run = latest ?? last;
  return (
    <a class="standing" href={href(`runs/${run.run_id}`)}>
      {latest && <Headline brief={latest} />}
      <span class="beside">
        <small>{`${id} · ${moment(run.collected_at ?? run.started_at).day}`}</small>
        <Move standing={standing} />
        {latest?.state === "incomplete" && <Badge tone="warn">{t("Partial", "结果不完整")}</Badge>}
        {last.state === "running" && <StateBadge state="running" />}
      </span>
    </a>
  );
}

function Spending({ client: { spending, monthly_budget: budget } }: { client: Overview }) {
  const amount = spending?.amount ?? 0;
  const spent =
    spending?.is_whole !== false
      ? money(amount)
      : amount === 0
        ? money(null)
        : money(amount) + t(" (partly unknown)", "（部分未知）");
  if (budget == null) return <>{spent}</>;
  return (
    <>
      {`${spent} / ${money(budget)}`}
      <meter max={budget} high={budget * 0.8} optimum={0} value={amount} />
    </>
  );
}

export function Summary({ client, isBrief }: { client: Overview; isBrief?: boolean }) {
  const { name, experiments, concerns, nextRun, isScheduled } = client;
  const unplanned = isScheduled ? t("Paused", "已暂停") : t("Not scheduled", "未设定时");
  const most = isBrief ? inBrief : Infinity;
  const figures = experiments.filter(({ latest, last }) => latest ?? last.state === "running");
  const unshown = Math.max(figures.length - most, 0) + Math.max(concerns.length - most, 0);
  return (
    <div class="client-summary">
      {figures.slice(0, most).map((standing) => (
        <Figure standing={standing} />
      ))}
      {figures.length === 0 && <p class="note">{t("No figures yet", "还没有结果")}</p>}
      <ul class="concerns">
        {concerns.slice(0, most).map((concern) => (
          <li class={classes("concern", `is-${concern.tone}`)}>
            <a href={concern.href}>{concern.text}</a>
          </li>
        ))}
      </ul>
      {unshown > 0 && <small class="note">{t(`And ${unshown} more`, `另有 ${unshown} 项`)}</small>}
      {may("analyst") && name !== null && (
        <Facts
          facts={[
            [t("Next run", "下次运行"), nextRun ? when(nextRun) : unplanned],
            [t("Spent this month", "本月花费"), <Spending client={client} />],
          ]}
        />
      )}
    </div>
  );
}
