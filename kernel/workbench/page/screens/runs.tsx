import { ArchiveLink, NothingArchived, showsArchived } from "./archived";
import { RunScreen } from "./run/run";
import { amount, Badge, type Brief, type ComponentChildren, Empty, Fragment, get } from "sounding";
import { go, h, href, LinkButton, Loaded, More, Panel, present, range, type Route } from "sounding";
import { may, moment, say, Screen, StateBadge, t, unknown, useData, useRef, when } from "sounding";

const pageSize = 25;
const longestPage = 200;

export function Headline({ brief: { headline } }: { brief: Brief }) {
  if (!headline) return <span class="headline note">{unknown}</span>;
  const { subject, figure, value, interval } = headline;
  return (
    <span class="headline">
      <b>{amount(value, figure.unit)}</b>
      <small>
        {present([subject, say(figure.label)]).join(" ")}
        {interval && ` · ${range(interval, figure.unit)}`}
      </small>
    </span>
  );
}

function RunRow({ brief }: { brief: Brief }) {
  const { run_id: id, experiment, summary } = brief;
  const collected = moment(brief.collected_at ?? brief.started_at).day;
  return (
    <tr class="opens" onClick={() => go(`runs/${id}`)}>
      <th class="text">
        <a href={href(`runs/${id}`)}>{experiment}</a>
        {brief.client && [" ", <Badge>{brief.client}</Badge>]}
        {brief.rejudge_of && [" ", <Badge>{t("Rejudged", "重新评判")}</Badge>]}
        <small>{id}</small>
      </th>
      <td class="text">
        {when(brief.started_at)}
        {collected !== moment(brief.started_at).day && (
          <small>{t("Collected ", "采集于 ") + collected}</small>
        )}
      </td>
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

type RunFilter = Partial<Record<"client" | "experiment" | "series_of", string | null>> & {
  archived?: boolean;
};

async function newestRuns(filter: RunFilter, count: number): Promise<Brief[]> {
  const runs: Brief[] = [];
  for (let isFull = true; isFull && runs.length < count;) {
    const limit = Math.min(count - runs.length, longestPage);
    const page = await get<Brief[]>("runs", { ...filter, after: runs.at(-1)?.run_id, limit });
    runs.push(...page);
    isFull = page.length === limit;
  }
  return runs;
}

/** Paged, newest first. `children` stands in its place where there is no such run. */
export function RunTable({
  filter,
  children,
}: {
  filter: RunFilter;
  children?: ComponentChildren;
}) {
  const wanted = useRef(pageSize);
  const data = useData(
    async () => {
      const count = wanted.current;
      const runs = await newestRuns(filter, count + 1);
      return { runs: runs.slice(0, count), hasMore: runs.length > count };
    },
    [filter],
    ({ runs }) => runs.some(({ state }) => state === "running") && 2000,
  );
  const showMore = () => {
    wanted.current += pageSize;
    data.reload();
  };
  return (
    <Loaded data={data}>
      {({ runs, hasMore }) =>
        runs.length === 0 ? (
          children
        ) : (
          <>
            <div class="scroll">
              <table class="stacks">
                <thead>
                  <tr>
                    <th class="text">{t("Experiment", "实验")}</th>
                    <th class="text">{t("Started", "开始时间")}</th>
                    <th class="text">{t("State", "状态")}</th>
                    <th>{t("Succeeded / planned", "成功 / 计划")}</th>
                    <th>{t("Leading figure", "主要指标")}</th>
                  </tr>
                </thead>
                <tbody>
                  {runs.map((brief) => (
                    <RunRow key={brief.run_id} brief={brief} />
                  ))}
                </tbody>
              </table>
            </div>
            {hasMore && <More action={showMore} />}
          </>
        )
      }
    </Loaded>
  );
}

export const NoRuns = (props: { title: string; children: ComponentChildren }) => (
  <Empty
    icon="history"
    title={props.title}
    action={
      may("analyst") && (
        <LinkButton kind="primary" href={href("experiments")}>
          {t("Go to the experiments", "前往实验")}
        </LinkButton>
      )
    }
  >
    {props.children}
  </Empty>
);

export function RunsScreen({ route }: { route: Route }) {
  if (route.parts.length > 0) return <RunScreen key={route.parts[0]} route={route} />;
  const archived = showsArchived(route);
  return (
    <Screen
      title={t("Runs", "运行记录")}
      note={
        may("analyst") &&
        t(
          "Every run of this workspace, whether it was started here or in a terminal.",
          "本工作区的全部运行，包括从命令行启动的。",
        )
      }
      actions={may("analyst") && <ArchiveLink route={route} />}
    >
      <Panel id="runs">
        <RunTable filter={{ experiment: route.query.get("experiment"), archived }}>
          {archived ? (
            <NothingArchived />
          ) : (
            <NoRuns title={t("No run yet", "还没有运行记录")}>
              {t(
                "Each run is kept here with its records and reports.",
                "每次运行的原文和报告都会保存在这里。",
              )}
            </NoRuns>
          )}
        </RunTable>
      </Panel>
    </Screen>
  );
}
