// A board: the topics that match what is watched for, and its four views.

import { clientQuery } from "./latest";
import { Matches, matchesIn, type Shown } from "./matches";
import { Search } from "./search";
import { columnLabel, Empty, Fragment, h, href, Notices, Panel, Ranking, t } from "sounding";
import { textOf, Timeline, Views } from "sounding";

const Present = ({ board, notices = [] }: Shown) => (
  <>
    <Ranking table={board} />
    <Notices phrases={notices} />
  </>
);

const NoTimeline = () => (
  <Empty icon="trend" title={t("A timeline needs two boards", "至少需要两份榜单才有走势")}>
    {t(
      "Collect again in a few minutes, or collect on a schedule.",
      "请过几分钟再采集一次，或开启定时采集。",
    )}
  </Empty>
);

function Movement({ board, timeline, past }: Shown) {
  if (!timeline) return <NoTimeline />;
  const ids = [board, past].flatMap(matchesIn).map(({ topic }) => `topic:${textOf(topic)}`);
  const marked = timeline.columns.filter(({ id }) => ids.includes(id)).map(columnLabel);
  return <Timeline table={timeline} marked={new Set(marked)} />;
}

const Past = ({ past }: Shown) =>
  past ? (
    <Ranking table={past} />
  ) : (
    <Empty icon="history" title={t("No topic has left the board", "还没有话题下榜")} />
  );

const views = [
  { id: "", label: t("Board", "当前榜单"), View: Present },
  { id: "timeline", label: t("Timeline", "排名走势"), View: Movement },
  { id: "past", label: t("Left the board", "已下榜"), View: Past },
  { id: "search", label: t("Search past boards", "搜索历史榜单"), View: Search },
] as const;

export function Board(shown: Shown) {
  const chosen = views.find(({ id }) => id === shown.route.parts[0]) ?? views[0];
  return (
    <>
      <Matches {...shown} />
      <Views
        views={views.map(({ id, label }) => [
          href(`weibo/${id}`, clientQuery(shown)),
          label,
          id === chosen.id,
        ])}
      />
      <Panel id={chosen.id || "board"}>
        <chosen.View {...shown} />
      </Panel>
    </>
  );
}
