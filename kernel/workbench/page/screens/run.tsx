// One run: live while it goes on, then its figures, records and files.

import { fileAddress, get } from "../api";
import { type Choice, Select, Text } from "../controls";
import { Icon } from "../icons";
import { decisions, money, platformName, StateBadge, statuses, when } from "../names";
import { RecordList } from "../records";
import { href, poll, type Route } from "../route";
import type { Filter, Report, Row, Session } from "../types";
import { Banner, Empty, LinkButton, Load, Panel, Screen, Spinner, Views } from "../ui";
import { figurePanels } from "./figures";
import { actionOutcome } from "./row-actions";
import { LiveRun, rejudgeButton, Unfinished } from "./run-state";
import { type Child, fill, h } from "@sounding/dom";
import { Grid, notices } from "@sounding/parts";
import { amount, t } from "@sounding/words";

function samplePanel({ platforms, summary, notices: said = [] }: Report): Child {
  const columns = [
    ["planned", t("Planned", "计划")],
    ["succeeded", statuses.ok],
    ["refused", statuses.refused],
    ["truncated", statuses.truncated],
    ["failed", statuses.failed],
    ["pending", t("Not tried", "未执行")],
  ] as const;
  return (
    <Panel id="samples" title={t("Sampling", "采样情况")}>
      <Grid
        headings={[
          { label: t("Platform", "平台"), isText: true },
          ...columns.map(([, label]) => ({ label })),
        ]}
        rows={platforms}
        cells={(row) => [
          <th class="text">{platformName(row.name)}</th>,
          columns.map(([name]) => <td class={row[name] === 0 && "zero"}>{amount(row[name])}</td>),
        ]}
      />
      {summary.pending + summary.failed === 0 && notices(said)}
    </Panel>
  );
}

function recordsView(report: Report, query: URLSearchParams): Child {
  const filter: Filter = {
    status: query.get("status") ?? "",
    judge: report.config.judges[0]?.name,
  };
  const list = <div />;
  const draw = () => {
    const judge = report.judges?.find(({ id }) => id === filter.judge);
    fill(list, <RecordList run={report.run_id} filter={{ ...filter }} judge={judge} />);
  };
  const choose = (
    name: "platform" | "status" | "review" | "judge",
    label: string,
    choices: Choice<string>[],
  ) => (
    <Select
      label={label}
      value={filter[name] ?? ""}
      choices={name === "judge" ? choices : [["", label], ...choices]}
      set={(value) => {
        filter[name] = value;
        draw();
      }}
    />
  );
  let typing = 0;
  const search = (text: string) => {
    filter.text = text.trim();
    clearTimeout(typing);
    typing = setTimeout(draw, 250);
  };
  const judges = report.config.judges.map(({ name }): Choice<string> => [name, name]);
  const finding = t("Find in the text", "搜索原文");
  draw();
  return [
    <div class="filters">
      <Text type="search" label={finding} placeholder={finding} value="" set={search} />
      {choose(
        "platform",
        t("All platforms", "全部平台"),
        report.platforms.map(({ name }) => [name, platformName(name)]),
      )}
      {choose("status", t("Any status", "全部状态"), Object.entries(statuses))}
      {judges.length > 0 &&
        choose("review", t("Reviewed or not", "全部复核状态"), [
          ["none", t("Not reviewed", "未复核")],
          ["any", t("Reviewed", "已复核")],
          ...Object.entries(decisions).map(([name, [, words]]): Choice<string> => [name, words]),
        ])}
      {judges.length > 1 && choose("judge", t("Judge", "评判器"), judges)}
    </div>,
    list,
  ];
}

const fileNotes: Partial<Record<string, string>> = {
  "report.html": t("The report, as one page that opens offline", "网页报告，可离线打开"),
  "report.xlsx": t("The report, as a workbook", "Excel 报告"),
  "compare.html": t("The latest comparison", "最近一次两期对比"),
  "outputs.json": t("Every record", "全部原始记录"),
  "evals.json": t("Every verdict, with its review", "全部评判及复核结果"),
  "metrics.json": t("Every figure", "全部指标"),
  "costs.json": t("Tokens and costs", "用量与费用"),
  "inputs.json": t("The questions", "问题列表"),
  "manifest.json": t("The settings and the plugins' versions", "本次运行的设置与插件版本"),
  "summary.json": t("The counts", "采样情况"),
};

async function filesView(run: string): Promise<Child> {
  const files = await get<{ name: string; bytes: number }[]>(`runs/${run}/files`);
  files.sort((a, b) => Number(a.name.endsWith(".json")) - Number(b.name.endsWith(".json")));
  const row = ({ name, bytes }: (typeof files)[number]) => (
    <tr>
      <th class="text file">
        <Icon name="file" />
        <b>{name}</b>
      </th>
      <td class="text note">{fileNotes[name]}</td>
      <td class="note">
        {bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${amount(bytes / 1e6, "number")} MB`}
      </td>
      <td>
        <div class="actions">
          {name.endsWith(".html") && (
            <LinkButton kind="quiet" icon="open" newTab href={fileAddress(run, name, true)}>
              {t("View", "查看")}
            </LinkButton>
          )}
          <LinkButton icon="download" href={fileAddress(run, name)}>
            {t("Download", "下载")}
          </LinkButton>
        </div>
      </td>
    </tr>
  );
  return (
    <Panel id="files">
      {files.length > 0 ? (
        <div class="scroll">
          <table>
            <tbody>{files.map(row)}</tbody>
          </table>
        </div>
      ) : (
        <Empty icon="file" title={t("No file yet", "还没有文件")} />
      )}
    </Panel>
  );
}

/** The figures, which are drawn again once they have taken in a review. */
function figuresView(first: Report, signal: AbortSignal): Child {
  const holder = <div class="stack" />;
  const behind = <div />;
  let isWatching = false;
  const watch = () => {
    if (isWatching) return;
    isWatching = true;
    fill(
      behind,
      <Banner action={<Spinner />}>
        {t("The figures are taking in the latest review…", "正在按最新复核更新指标……")}
      </Banner>,
    );
    poll(signal, 700, async () => {
      const report = await get<Report>(`runs/${first.run_id}`);
      if (report.refreshing) return true;
      isWatching = false;
      draw(report);
      return false;
    });
  };
  const draw = (report: Report) => {
    fill(behind);
    fill(holder, behind, figurePanels(report, watch), samplePanel(report));
    if (report.refreshing) watch();
  };
  draw(first);
  return holder;
}

export async function runScreen(route: Route, session: Session): Promise<Child> {
  const [run = "", view = ""] = route.parts;
  const [report, { records }] = await Promise.all([
    get<Report>(`runs/${run}`),
    get<{ records: Row[] }>(`runs/${run}/records`, { limit: 1 }),
  ]);
  const { state, rejudge_of: original, history = [], files = [] } = report;
  const views = [
    ["", t("Figures", "指标")],
    ["records", t("Records", "原文与复核")],
    ["files", t("Files", "下载")],
  ] as const;
  const earlier = history.at(-2)?.run_id;
  const isLive = state === "running";
  return (
    <Screen
      title={report.experiment}
      badge={<StateBadge state={state} />}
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
        !isLive && rejudgeButton(report),
        earlier && (
          <LinkButton icon="compare" href={href("compare", { before: earlier, after: run })}>
            {t("Compare with the last", "与上一期对比")}
          </LinkButton>
        ),
        files.includes("report.html") && (
          <LinkButton
            kind="primary"
            icon="open"
            newTab
            href={fileAddress(run, "report.html", true)}
          >
            {t("Open the report", "查看报告")}
          </LinkButton>
        ),
      ]}
    >
      {records[0]?.details.tags?.sample === true && (
        <Banner>
          {t(
            "Sample data: these records were written as examples, not collected.",
            "示例数据：这些记录是编写的样例，并非真实采集所得。",
          )}
        </Banner>
      )}
      {actionOutcome(report)}
      {isLive && <LiveRun report={report} signal={route.signal} />}
      {(state === "interrupted" || state === "incomplete") && (
        <Unfinished report={report} session={session} />
      )}
      {!isLive && (
        <Views
          views={views.map(([id, label]) => [href(`runs/${run}/${id}`), label, id === view])}
        />
      )}
      {!isLive && view === "" && figuresView(report, route.signal)}
      {!isLive && view === "records" && recordsView(report, route.query)}
      {!isLive && view === "files" && <Load draw={() => filesView(run)} />}
    </Screen>
  );
}
