// Weibo's hot-search board.

import { Board } from "./board";
import { ageOf, clockSlack, type Latest, useLatest } from "./latest";
import { Status } from "./status";
import { toCollect } from "./watch";
import { editWatch, watchTitle } from "./watch-dialog";
import { Schedules, scheduleTitle, scheduleWatch } from "./watch-schedule";
import { canWatchAny } from "./words";
import { amount, Badge, Button, Empty, fileAddress, h, LinkButton, listed, Loaded } from "sounding";
import { go, Panel, post, refresh, type Route, Screen, Select, t, when } from "sounding";

export const icon = {
  path: "M12 3c1 4 7 6 7 11a7 7 0 0 1-14 0c0-2 1-3.5 2-4.5c.5 1.5 1.5 2 2.5 2C9 8 10 5 12 3",
};

async function collect({ scope }: Latest): Promise<void> {
  await post("runs", await toCollect(scope));
  refresh();
}

const CollectButton = ({ latest }: { latest: Latest }) => (
  <Button
    kind="primary"
    icon="play"
    disabled={latest.going !== undefined}
    action={() => collect(latest)}
  >
    {t("Collect now", "立即采集")}
  </Button>
);

function NoBoard({ latest }: { latest: Latest }) {
  return (
    <Empty
      icon={icon}
      title={t("No board yet", "还没有榜单")}
      action={<CollectButton latest={latest} />}
    >
      {t(
        "It takes a few seconds, and needs no key and no login.",
        "采集只需几秒钟，无需密钥，也无需登录。",
      )}
    </Empty>
  );
}

function noteOn({ board }: Latest): string {
  if (!board)
    return t("What is trending, and whether it names you.", "正在热议什么，其中有没有你的品牌。");
  const [age, topics] = [ageOf(board.time), amount(board.rows.length)];
  if (Date.parse(board.time) > Date.now() + clockSlack)
    return t(`A board with ${topics} topics.`, `榜单共 ${topics} 个话题。`);
  return t(
    `The board of ${when(board.time)}, ${age} ago, with ${topics} topics.`,
    `${when(board.time)}（${age}前）的榜单，共 ${topics} 个话题。`,
  );
}

function Clients({ latest: { clients, scope }, route }: { latest: Latest; route: Route }) {
  if (clients.length < 2) return null;
  const nameOf = (client: string) => client || t("No client", "未指定客户");
  const others = listed(clients.filter((each) => each !== scope.client).map(nameOf));
  return (
    <div class="filters" style={{ alignItems: "center" }}>
      <Select
        label={t("Client", "客户")}
        value={scope.client}
        set={(client) => go(["weibo", ...route.parts].join("/"), { client })}
        choices={clients.map((client) => [client, nameOf(client)])}
      />
      <span class="note">
        {t(
          `Only this client's matches are shown. Choose to see those of ${others}.`,
          `这里只显示所选客户的命中话题。可切换查看：${others}。`,
        )}
      </span>
    </div>
  );
}

function LatestView({ latest, route }: { latest: Latest; route: Route }) {
  const { report, board } = latest;
  return (
    <Screen
      title={t("Weibo hot search", "微博热搜榜")}
      badge={board?.stale && <Badge tone="warn">{t("Stale", "已过时")}</Badge>}
      note={noteOn(latest)}
      actions={[
        canWatchAny && <Button action={() => editWatch(latest)}>{watchTitle}</Button>,
        <Button icon="history" action={() => scheduleWatch(latest.scope)}>
          {scheduleTitle}
        </Button>,
        board && report?.files?.includes("report.xlsx") && (
          <LinkButton icon="download" href={fileAddress(report.run_id, "report.xlsx")}>
            Excel
          </LinkButton>
        ),
        board && <CollectButton latest={latest} />,
      ]}
    >
      <Clients latest={latest} route={route} />
      <Schedules latest={latest} />
      <Status latest={latest} />
      {report && board ? (
        <Board {...latest} report={report} board={board} route={route} />
      ) : (
        <Panel>
          <NoBoard latest={latest} />
        </Panel>
      )}
    </Screen>
  );
}

export function WeiboScreen({ route }: { route: Route }) {
  const data = useLatest(route.query.get("client"));
  return <Loaded data={data}>{(latest) => <LatestView latest={latest} route={route} />}</Loaded>;
}
