import { get } from "../api";
import { StateBadge, when } from "../names";
import { go, href, poll, redraw, type Route } from "../route";
import type { Brief, Session } from "../types";
import { Badge, Empty, LinkButton, More, Panel, Screen } from "../ui";
import { runScreen } from "./run";
import { type Child, h } from "@sounding/dom";
import { amount, range, say, t, unknown } from "@sounding/words";

const pageSize = 25;

export function Headline({ brief: { headline } }: { brief: Brief }) {
  if (!headline) return <span class="headline note">{unknown}</span>;
  const { traits, figure, value, interval } = headline;
  return (
    <span class="headline">
      <b>{amount(value, figure.unit)}</b>
      <small>
        {[traits.target_brand, say(figure.label)].filter(Boolean).join(" ")}
        {interval && ` · ${range(interval, figure.unit)}`}
      </small>
    </span>
  );
}

function row(brief: Brief): Element {
  const { run_id: id, experiment, summary } = brief;
  return (
    <tr class="leads-on" onclick={() => go(`runs/${id}`)}>
      <th class="text">
        <a href={href(`runs/${id}`)}>{experiment}</a>
        {brief.client && [" ", <Badge>{brief.client}</Badge>]}
        {brief.rejudge_of && [" ", <Badge>{t("Rejudged", "重新评判")}</Badge>]}
        <small>{id}</small>
      </th>
      <td class="text">{when(brief.started_at)}</td>
      <td class="text">
        <StateBadge state={brief.state} />
      </td>
      <td>{`${amount(summary.succeeded)} / ${amount(summary.planned)}`}</td>
      <td>
        <Headline brief={brief} />
      </td>
    </tr>
  );
}

/** Paged, newest first. Gives nothing where there is no such run. */
export async function runTable(
  filter: { experiment?: string | null; series_of?: string; uses?: string },
  signal: AbortSignal,
): Promise<Child> {
  let after: string | undefined;
  const going = new Set<string>();
  const next = async (): Promise<[Element[], boolean]> => {
    const briefs = await get<Brief[]>("runs", { ...filter, after, limit: pageSize + 1 });
    const shown = briefs.slice(0, pageSize);
    after = shown.at(-1)?.run_id;
    for (const { run_id, state } of shown) if (state === "running") going.add(run_id);
    return [shown.map(row), briefs.length > pageSize];
  };
  const [rows, hasMore] = await next();
  if (rows.length === 0) return null;
  const body = <tbody>{rows}</tbody>;
  poll(signal, 2000, async () => {
    if (going.size === 0) return;
    const briefs = await get<Brief[]>("runs", { ...filter, limit: pageSize });
    if (briefs.some(({ run_id, state }) => going.has(run_id) && state !== "running")) redraw();
  });
  return [
    <div class="scroll">
      <table>
        <thead>
          <tr>
            <th class="text">{t("Experiment", "实验")}</th>
            <th class="text">{t("Started", "开始时间")}</th>
            <th class="text">{t("State", "状态")}</th>
            <th>{t("Succeeded / planned", "成功 / 计划")}</th>
            <th>{t("Leading figure", "主要指标")}</th>
          </tr>
        </thead>
        {body}
      </table>
    </div>,
    hasMore && <More into={body} next={next} />,
  ];
}

export const NoRuns = (props: { title: string; children: Child }) => (
  <Empty
    icon="history"
    title={props.title}
    action={
      <LinkButton kind="primary" href={href("experiments")}>
        {t("Go to the experiments", "前往实验")}
      </LinkButton>
    }
  >
    {props.children}
  </Empty>
);

export async function runsScreen(route: Route, session: Session): Promise<Child> {
  if (route.parts.length > 0) return runScreen(route, session);
  const table = await runTable({ experiment: route.query.get("experiment") }, route.signal);
  return (
    <Screen
      title={t("Runs", "运行记录")}
      note={t(
        "Every run of this workspace, whether it was started here or in a terminal.",
        "本工作区的全部运行，包括从命令行启动的。",
      )}
    >
      <Panel id="runs">
        {table ?? (
          <NoRuns title={t("No run yet", "还没有运行记录")}>
            {t(
              "Each run is kept here with its records and reports.",
              "每次运行的原文和报告都会保存在这里。",
            )}
          </NoRuns>
        )}
      </Panel>
    </Screen>
  );
}
