// How an experiment's schedule stands: its next run, its last failure, and a button to pause it.

import { t } from "../words";
import { get, post } from "./api";
import { refresh, useData } from "./data";
import { Icon } from "./icons";
import { when } from "./names";
import { href } from "./route";
import { type Schedule, scheduleWords } from "./schedule-forms";
import type { Listed, State } from "./types";
import { Badge, Banner, Button, Spinner } from "./ui";
import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** An entry of `GET schedules`. */
export interface KeptSchedule {
  file: string;
  client: string | null;
  experiment: string;
  schedule: Schedule | null;
  state: "waiting" | "running" | "paused" | "over_budget";
  archived: boolean;
  next_at: string | null;
  last: { at: string; run_id: string; state: State } | null;
  failure: { at: string; message: string } | null;
}

let asking: Promise<KeptSchedule[]> | undefined;

/** All who ask at the same time share one request. */
export const loadSchedules = () =>
  (asking ??= get<KeptSchedule[]>("schedules").finally(() => (asking = undefined)));

function Standing({ kept: { state, next_at } }: { kept: KeptSchedule }) {
  if (state === "paused") return <Badge>{t("Paused", "已暂停")}</Badge>;
  if (state === "over_budget")
    return <Badge tone="warn">{t("The month's budget is used up", "本月预算已用完")}</Badge>;
  if (state === "running") {
    return (
      <Badge tone="info">
        <Spinner />
        {t("Running now", "正在运行")}
      </Badge>
    );
  }
  if (next_at === null) return <Badge tone="bad">{t("Cannot run", "无法运行")}</Badge>;
  const isDue = Date.parse(next_at) < Date.now();
  return (
    <small>
      {isDue
        ? t(`Waiting to start since ${when(next_at)}`, `应于 ${when(next_at)} 运行，等待开始`)
        : t("Next run ", "下次运行 ") + when(next_at)}
    </small>
  );
}

function LastFailure({ kept: { failure, last } }: { kept: KeptSchedule }) {
  if (!failure) return null;
  const isOfRun = last && last.state !== "complete" && failure.at <= last.at;
  return (
    <Banner tone="bad">
      <b>{t("The schedule failed, ", "定时运行失败，") + when(failure.at)}</b>
      <p>{failure.message}</p>
      {isOfRun && <a href={href(`runs/${last.run_id}`)}>{t("Open the run", "查看这次运行")}</a>}
    </Banner>
  );
}

/** It draws nothing for an experiment with no schedule. */
export function ScheduleStatus({ of }: { of: Pick<Listed, "file" | "id" | "client"> }) {
  const { value: all } = useData(loadSchedules, [], 5000);
  const kept =
    all?.find(({ file }) => file === of.file) ??
    all?.find(
      ({ client, experiment }) => experiment === of.id && (client ?? "") === (of.client ?? ""),
    );
  // The rest of the screen shows the runs too.
  const news = all && JSON.stringify(kept?.last ?? null);
  const shown = useRef(news);
  useEffect(() => {
    if (shown.current !== undefined && shown.current !== news) refresh();
    shown.current = news;
  }, [news]);
  if (!kept) return null;

  const { file, client, experiment, schedule, state, archived } = kept;
  const toggle = async () => {
    await post("schedules/pause", { client, experiment, paused: state !== "paused" });
    refresh();
  };
  return (
    <div class="schedule-status" data-state={state}>
      <div class="schedule-line">
        <Icon name="history" />
        <div>
          <b>{schedule ? scheduleWords(schedule) : t("Schedule", "定时运行")}</b>
          <Standing kept={kept} />
          {file !== of.file && <small>{t(`It runs ${file}.`, `定时运行的是 ${file}。`)}</small>}
        </div>
        {!archived && (
          <Button kind="quiet" action={toggle}>
            {state === "paused" ? t("Resume", "恢复") : t("Pause", "暂停")}
          </Button>
        )}
      </div>
      <LastFailure kept={kept} />
    </div>
  );
}
