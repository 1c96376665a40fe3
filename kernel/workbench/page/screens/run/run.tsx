// One run: live while it goes on, then its figures, records and files.

import { Figures } from "./figures";
import { Files, isPage } from "./files";
import { Records } from "./records";
import { ActionOutcome } from "./row-actions";
import { LiveRun, RejudgeButton, Unfinished } from "./state";
import { Samples } from "@sounding/figures/samples";
import { Banner, fileAddress, Fragment, get, h, href, LinkButton, Loaded, money } from "sounding";
import { Notices, Panel, platformName, type Report, type Route, Screen } from "sounding";
import { ArchiveButton, Badge, DeleteButton, go, may } from "sounding";
import { someRecords, Spinner, StateBadge, t, useData, Views, when } from "sounding";

function SamplePanel({ report: { platforms, summary, notices = [] } }: { report: Report }) {
  const named = platforms.map((row) => ({ ...row, name: platformName(row.name) }));
  return (
    <Panel id="samples" title={t("Sampling", "采样情况")}>
      <Samples platforms={named} total={summary} />
      {summary.pending + summary.failed === 0 && <Notices phrases={notices} />}
    </Panel>
  );
}

function MadeUp({ run }: { run: string }) {
  const { value: first } = useData(() => someRecords(run, { limit: 1 }), [run]);
  if (first?.[0]?.details.tags?.sample !== true) return null;
  return (
    <Banner>
      {t(
        "Sample data: these records were written as examples, not collected.",
        "示例数据：这些记录是编写的样例，并非真实采集所得。",
      )}
    </Banner>
  );
}

function Ended({ report, route }: { report: Report; route: Route }) {
  const [run = "", view = ""] = route.parts;
  const views = [
    ["", t("Figures", "指标")],
    ["records", may("analyst") ? t("Records", "原文与复核") : t("Records", "原文")],
    ...(may("analyst") ? [["files", t("Files", "下载")] as const] : []),
  ] as const;
  const status = route.query.get("status") ?? "";
  return (
    <>
      {report.state !== "complete" && <Unfinished report={report} />}
      <Views views={views.map(([id, label]) => [href(`runs/${run}/${id}`), label, id === view])} />
      {view === "" && report.refreshing && (
        <div class="toast">
          <Banner action={<Spinner />}>
            {t("The figures are taking in the latest review…", "正在按最新复核更新指标……")}
          </Banner>
        </div>
      )}
      {view === "" && [<Figures report={report} />, <SamplePanel report={report} />]}
      {view === "records" && <Records key={status} report={report} status={status} />}
      {view === "files" && <Files run={run} />}
    </>
  );
}

function RunView({ report, route }: { report: Report; route: Route }) {
  const { run_id: run, state, rejudge_of: original, history = [], files = [] } = report;
  const earlier = history.at(-2)?.run_id;
  const page = files.find(isPage);
  const isLive = state === "running";
  const canChange = !isLive && may("analyst");
  const what = { runs: [run] };
  return (
    <Screen
      title={report.experiment}
      badge={[
        <StateBadge state={state} />,
        report.archived && <Badge>{t("Archived", "已归档")}</Badge>,
      ]}
      back={[href("runs"), t("Runs", "运行记录")]}
      note={[
        `${when(report.started_at)} · ${run}`,
        !!report.costs?.calls && t(" · cost ", " · 费用 ") + money(report.costs.total_cost_rmb),
        original && [
          t(" · rejudges ", " · 重新评判自 "),
          <a href={href(`runs/${original}`)}>{original}</a>,
        ],
      ]}
      actions={[
        canChange && [
          <ArchiveButton what={what} isArchived={report.archived} />,
          <DeleteButton
            what={what}
            name={`${report.experiment} ${when(report.collected_at ?? report.started_at)}`}
            onDeleted={() => go("runs")}
          />,
        ],
        canChange && report.summary.succeeded > 0 && <RejudgeButton report={report} />,
        earlier && (
          <LinkButton icon="compare" href={href("compare", { before: earlier, after: run })}>
            {t("Compare with the last", "与上一期对比")}
          </LinkButton>
        ),
        canChange && state !== "interrupted" && report.summary.succeeded > 0 && (
          <LinkButton icon="file" href={href("reports", { run })}>
            {t("Make a report to send", "生成客户报告")}
          </LinkButton>
        ),
        page && (
          <LinkButton kind="primary" icon="open" newTab href={fileAddress(run, page, true)}>
            {t("Open the report", "查看报告")}
          </LinkButton>
        ),
      ]}
    >
      <MadeUp run={run} />
      <ActionOutcome run={run} />
      {isLive ? <LiveRun report={report} /> : <Ended report={report} route={route} />}
    </Screen>
  );
}

export function RunScreen({ route }: { route: Route }) {
  const [run = ""] = route.parts;
  const data = useData(
    () => get<Report>(`runs/${run}`),
    [run],
    ({ refreshing }) => refreshing && 700,
  );
  return <Loaded data={data}>{(report) => <RunView report={report} route={route} />}</Loaded>;
}
