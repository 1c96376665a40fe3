// All clients at a glance.

import { ArchiveLink, NothingArchived, showsArchived } from "../archived";
import { beginningFor, ClientScreen } from "./client";
import { addressOfClient, nameOfClient, type Overview, overviews } from "./standing";
import { Summary } from "./summary";
import { ApiError, Empty, Failed, Fragment, h, href, LinkButton, Loaded, may } from "sounding";
import { ArchiveButton, Panel, type Route, Screen, t, Text, useData, useState } from "sounding";

/** With fewer, a search field is only in the way. */
const worthSearching = 10;

const NewClient = () => (
  <LinkButton kind="primary" icon="plus" href={beginningFor()}>
    {t("New client", "新建客户")}
  </LinkButton>
);

const NoClient = () =>
  may("analyst") ? (
    <Empty icon="clients" title={t("Begin with a brand", "从一个品牌开始")} action={<NewClient />}>
      {t(
        "Give its name and what it sells. Sounding drafts the questions, finds its rivals and makes the first report.",
        "填写品牌名称和品类，Sounding 会起草问题、找出竞品，并生成第一份报告。",
      )}
    </Empty>
  ) : (
    <Empty icon="trend" title={t("No results to show", "目前没有可查看的结果")}>
      {t("Ask whoever gave you this login.", "如有疑问，请联系为你开通账号的人。")}
    </Empty>
  );

const ClientTile = ({ client }: { client: Overview }) => (
  <article class="tile client" data-client={client.name}>
    <header>
      <h3>
        <a href={addressOfClient(client)}>{nameOfClient(client)}</a>
      </h3>
      {client.name !== null && client.archived && (
        <ArchiveButton what={{ client: client.name }} isArchived />
      )}
      {client.name !== null && !client.archived && (
        <LinkButton kind="quiet" href={href("reports", { client: client.name })}>
          {t("Reports", "报告")}
        </LinkButton>
      )}
    </header>
    <Summary client={client} isBrief />
  </article>
);

function Tiles({ clients }: { clients: Overview[] }) {
  const [typed, setTyped] = useState("");
  const finding = t("Find a client", "搜索客户");
  const isFound = (client: Overview) =>
    nameOfClient(client).toLowerCase().includes(typed.trim().toLowerCase());
  return (
    <>
      {clients.length >= worthSearching && (
        <div class="filters">
          <Text type="search" label={finding} placeholder={finding} value={typed} set={setTyped} />
        </div>
      )}
      <div class="tiles">
        {clients.filter(isFound).map((client) => (
          <ClientTile key={client.name} client={client} />
        ))}
      </div>
    </>
  );
}

export function ClientsScreen({ route }: { route: Route }) {
  const data = useData(overviews, [route.query.toString()], (all) =>
    all.some(({ experiments }) => experiments.some(({ last }) => last.state === "running"))
      ? 3000
      : 30_000,
  );
  const name = route.query.get("name");
  if (name !== null) {
    const own = (all: Overview[]) => {
      const client = all.find((each) => (each.name ?? "") === name);
      return client ? (
        <ClientScreen client={client} />
      ) : (
        <Failed error={ApiError.of("not_found")} />
      );
    };
    return <Loaded data={data}>{own}</Loaded>;
  }
  const isArchive = showsArchived(route);
  const shown = data.value?.filter(({ archived }) => archived === isArchive) ?? [];
  const hasArchived = isArchive || data.value?.some(({ archived }) => archived);
  return (
    <Screen
      title={t("Overview", "概览")}
      note={
        may("analyst")
          ? t("Those that need attention come first.", "需要处理的客户排在最前。")
          : t("Click a figure to see what is behind it.", "点击数字，可查看详情和原文。")
      }
      actions={
        may("analyst") && [
          hasArchived && <ArchiveLink route={{ ...route, screen: "clients" }} />,
          !isArchive && shown.length > 0 && <NewClient />,
        ]
      }
    >
      <Loaded data={data}>
        {() =>
          shown.length > 0 ? (
            <Tiles clients={shown} />
          ) : (
            <Panel>{isArchive ? <NothingArchived /> : <NoClient />}</Panel>
          )
        }
      </Loaded>
    </Screen>
  );
}
