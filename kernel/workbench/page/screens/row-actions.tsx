// The buttons that plugins' commands offer in the rows of a metric's table.

import { post } from "../api";
import { follow } from "../jobs";
import { money } from "../names";
import { go, href } from "../route";
import type { Estimated, Job, Rejudged, Report, RowAction } from "../types";
import { Banner, Button, confirm, Facts, toast } from "../ui";
import type { Study } from "./evidence";
import { type Child, h } from "@sounding/dom";
import type { Table } from "@sounding/report";
import { amount, say, t } from "@sounding/words";

interface Result {
  text?: unknown;
  run?: { run_id: string };
  rejudge?: Rejudged;
}

/** By run. They outlast the screen, which is drawn again when a run ends. */
const outcomes = new Map<string, { title: string; rejudged: Rejudged }>();

function agreesToPay(title: string, estimate: Estimated): Promise<boolean> {
  const body = (
    <div class="estimate">
      <p>
        {t(
          "The same records are judged again, as a new run. No platform is asked; the judge's model is.",
          "将对同一批原文重新评判，生成一次新的运行。不会再向平台提问，但调用评判模型会产生费用。",
        )}
      </p>
      <Facts
        facts={[
          [t("Calls", "调用次数"), amount(estimate.calls)],
          [t("Likely cost", "预计费用"), money(estimate.estimated_cost_rmb)],
          [t("At worst", "最坏情况"), money(estimate.worst_cost_rmb)],
        ]}
      />
    </div>
  );
  return confirm(title, body, t("Start", "开始"));
}

async function act(run: string, action: RowAction, value: string, confirmed = false) {
  const title = `${say(action.label)} ${value}`;
  const job = await post<Job<Result>>("commands", {
    command: action.command,
    arguments: { run, [action.argument]: action.is_list ? [value] : value },
    confirmed,
  });
  // A run that is paid for is shown while it goes on, where it can be stopped.
  let shown = run;
  const isWatched = () => location.hash.startsWith(href(`runs/${shown}`));
  const onChange = ({ run_id: made }: Job) => {
    if (confirmed && made !== null && made !== shown && isWatched()) go(`runs/${(shown = made)}`);
  };
  const { text, run: made, rejudge: rejudged } = await follow(job, { onChange });
  if (rejudged?.estimate) {
    if (await agreesToPay(title, rejudged.estimate)) await act(run, action, value, true);
    return;
  }
  if (made && rejudged) outcomes.set(made.run_id, { title, rejudged });
  if (made && isWatched()) go(`runs/${made.run_id}`);
  else toast(typeof text === "string" ? text : title);
}

/** What came of the button that led to this run. */
export function actionOutcome({ run_id: run }: Report): Child {
  const outcome = outcomes.get(run);
  const file = outcome?.rejudged.experiment_file;
  if (!outcome || !file) return false;
  const { title, rejudged } = outcome;
  return (
    <Banner tone={file.state === "not_updated" ? "warn" : "good"}>
      <b>
        {rejudged.state === "done"
          ? t(`${title}: the records were judged again`, `${title}：已重新评判`)
          : t(`${title}: this run has that already`, `${title}：本次运行已包含此项`)}
      </b>
      <p>{say(file.message)}</p>
      {file.to_add !== undefined && <pre class="to-add">{file.to_add}</pre>}
    </Banner>
  );
}

/** The texts at a JSON pointer: one, the items of a list, or the keys of a map. */
function textsAt(root: unknown, pointer: string): unknown[] {
  const found = pointer
    .split("/")
    .slice(1)
    .reduce((at, key) => (at as Partial<Record<string, unknown>> | null | undefined)?.[key], root);
  if (Array.isArray(found)) return found;
  return typeof found === "object" && found !== null ? Object.keys(found) : [found];
}

/** Draws a row's buttons. Nothing for a table in which no row has any. */
export function rowButtons({ report, metric }: Study, table: Table) {
  const judge = report.judges?.find(({ id }) => id === metric.judge);
  const actions = report.row_actions
    .filter((action) => action.metric === metric.type && action.tables.includes(table.id))
    .map((action) => ({
      action,
      column: table.columns.findIndex(({ id }) => id === action.column),
      excepted: new Set(action.except?.flatMap((pointer) => textsAt(judge, pointer))),
    }));
  const buttons = (row: unknown[]) =>
    actions.flatMap(({ action, column, excepted }) => {
      const value = row[column];
      if (typeof value !== "string" || excepted.has(value)) return [];
      const label = say(action.label);
      return (
        <Button
          kind="quiet"
          label={`${label} ${value}`}
          action={() => act(report.run_id, action, value)}
        >
          {label}
        </Button>
      );
    });
  return table.rows.some((row) => buttons(row).length > 0) ? buttons : undefined;
}
