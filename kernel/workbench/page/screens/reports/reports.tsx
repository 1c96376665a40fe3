// The reports to send. For a viewer, it is the main screen.

import { type Agency, AgencyDialog } from "./agency";
import { ReportCard } from "./card";
import type { KeptReport } from "./kept";
import { MakingDialog, type Order } from "./making";
import { SharingDialog } from "./sharing";
import { Button, type Choice, Empty, get, go, h, href, Loaded, may, More } from "sounding";
import { openDialog, Panel, present, type Route, Screen, Select, t, useData } from "sounding";
import { useEffect, useState, Views } from "sounding";

const pageSize = 20;

const queryOf = (client: string, isArchive = false) => ({
  ...(client !== "" && { client }),
  ...(isArchive && { archived: "true" }),
});

const orderOf = ({ runs, period, title, commentary, language }: KeptReport): Order => ({
  run: runs.at(-1),
  month: period ?? undefined,
  title,
  commentary,
  language,
});

async function editAgency(): Promise<void> {
  const agency = await get<Agency>("agency");
  void openDialog((close) => <AgencyDialog agency={agency} close={() => close()} />);
}

function NoReports({ isArchive }: { isArchive: boolean }) {
  const words = isArchive
    ? t("An archived report is kept, but no client sees it.", "归档的报告仍会保留，但客户看不到。")
    : may("analyst")
      ? t(
          "Make a client's copy of a run or a month, with your agency's name and your commentary.",
          "为一次运行或一个月生成客户报告，附上机构名称和你的点评。",
        )
      : t("Reports appear here as soon as they are made for you.", "为你生成的报告会显示在这里。");
  return (
    <Panel>
      <Empty
        icon="file"
        title={
          isArchive
            ? t("Nothing is archived", "没有已归档的报告")
            : t("No report yet", "还没有报告")
        }
      >
        {words}
      </Empty>
    </Panel>
  );
}

function ClientChoice(props: { reports: KeptReport[]; client: string; isArchive: boolean }) {
  const { reports, client, isArchive } = props;
  const names = [...new Set(present([client, ...reports.map((each) => each.client)]))].sort();
  if (client === "" && names.length < 2) return null;
  return (
    <Select
      label={t("Client", "客户")}
      value={client}
      set={(name) => go("reports", queryOf(name, isArchive))}
      choices={[
        ["", t("All clients", "全部客户")],
        ...names.map((name): Choice<string> => [name, name]),
      ]}
    />
  );
}

export function ReportsScreen({ route }: { route: Route }) {
  const isAnalyst = may("analyst");
  const client = route.query.get("client") ?? "";
  const run = route.query.get("run");
  const isArchive = isAnalyst && route.query.get("archived") === "true";
  const data = useData(
    () => get<KeptReport[]>("reports", { archived: isArchive }),
    [isArchive],
    30_000,
  );
  const [shown, setShown] = useState(pageSize);
  const [order, setOrder] = useState<Order>();
  const [sharedId, setSharedId] = useState<string>();
  useEffect(() => setOrder(isAnalyst && run !== null ? { run } : undefined), [run]);
  const endMaking = () => {
    setOrder(undefined);
    // Otherwise a reload would open it again.
    if (run !== null && location.hash.includes(run))
      location.replace(href("reports", queryOf(client)));
  };
  const all = data.value ?? [];
  const reports = all.filter((report) => client === "" || report.client === client);
  const shared = all.find(({ id }) => id === sharedId);
  const card = (report: KeptReport) => (
    <ReportCard
      key={report.id}
      report={report}
      share={() => setSharedId(report.id)}
      makeAgain={() => setOrder(orderOf(report))}
    />
  );
  return (
    <Screen
      title={t("Reports", "报告")}
      note={
        isAnalyst
          ? t(
              "Clients' copies, which stay as they were made. A client's viewers see them here.",
              "报告生成后不再改变，客户登录后即可看到。",
            )
          : t("Open a report, or download it to keep.", "可以在线查看，也可以下载保存。")
      }
      actions={[
        <ClientChoice reports={all} client={client} isArchive={isArchive} />,
        may("admin") && <Button action={editAgency}>{t("Your agency", "机构信息")}</Button>,
        isAnalyst && (
          <Button kind="primary" icon="plus" action={() => setOrder({})}>
            {t("Make a report", "生成报告")}
          </Button>
        ),
      ]}
    >
      {isAnalyst && (
        <Views
          views={[
            [href("reports", queryOf(client)), t("Current", "当前"), !isArchive],
            [href("reports", queryOf(client, true)), t("Archived", "已归档"), isArchive],
          ]}
        />
      )}
      <Loaded data={data}>
        {() =>
          reports.length === 0 ? (
            <NoReports isArchive={isArchive} />
          ) : (
            reports.slice(0, shown).map(card)
          )
        }
      </Loaded>
      {reports.length > shown && <More action={() => setShown(shown + pageSize)} />}
      {order && <MakingDialog key="making" first={order} client={client} close={endMaking} />}
      {shared && (
        <SharingDialog key="sharing" report={shared} close={() => setSharedId(undefined)} />
      )}
    </Screen>
  );
}
