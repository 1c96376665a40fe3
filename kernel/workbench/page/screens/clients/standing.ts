// How each client's work stands, put together from the lists that know.

import type { Change } from "@sounding/report";
import { type Brief, get, href, type Listed, may, money, type Phrase } from "sounding";
import {
  type KeptSchedule,
  type Platform,
  platformName,
  present,
  say,
  t,
  type Tone,
} from "sounding";

export interface Standing {
  id: string;
  /** Its newest collection, and the newest run that has a figure. */
  last: Brief;
  latest: Brief | null;
  move: (Change & { since: string }) | null;
  alerts: Phrase[];
}

export interface Client {
  /** Null for the work that is for no client. */
  name: string | null;
  archived: boolean;
  experiments: Standing[];
  monthly_budget?: number | null;
  spending?: { amount: number; is_whole: boolean } | null;
}

export interface Concern {
  tone: Tone;
  text: string;
  href: string;
}

export interface Overview extends Client {
  files: Listed[];
  nextRun?: string;
  isScheduled: boolean;
  concerns: Concern[];
}

const nearBudget = 0.8;

export const nameOfClient = ({ name }: Client) => name ?? t("No client", "未指定客户");

export const addressOfClient = ({ name }: Client) => href("clients", { name: name ?? "" });

function ofRuns({ id, last, latest, alerts }: Standing): Concern[] {
  const trouble = {
    interrupted: t(`The last run of ${id} was interrupted`, `“${id}”最近一次运行被中断`),
    incomplete: t(`The last run of ${id} is partial`, `“${id}”最近一次运行结果不完整`),
    running: "",
    complete: "",
  }[last.state];
  const news = alerts.map((alert): Concern => ({
    tone: "info",
    text: say(alert),
    href: href(`runs/${latest?.run_id ?? ""}`),
  }));
  return trouble
    ? [{ tone: "warn", text: trouble, href: href(`runs/${last.run_id}`) }, ...news]
    : news;
}

function ofBudget(client: Client): Concern[] {
  const { monthly_budget: budget, spending } = client;
  if (budget == null || !spending || spending.amount <= budget * nearBudget) return [];
  const left = money(Math.max(budget - spending.amount, 0));
  const text = t(`Only ${left} of this month's budget is left`, `本月预算只剩 ${left}`);
  return [{ tone: "warn", text, href: addressOfClient(client) }];
}

function ofSchedule({ experiment: id, state, failure }: KeptSchedule): Concern[] {
  const text =
    state === "over_budget"
      ? t(`The budget has stopped the schedule of ${id}`, `“${id}”的定时运行因预算不足而停止`)
      : failure && t(`The schedule of ${id} failed: `, `“${id}”定时运行失败：`) + failure.message;
  return text ? [{ tone: "bad", text, href: href("experiments") }] : [];
}

function ofPlatforms(files: Listed[], platforms: Platform[]): Concern[] {
  const isUsed = ({ name }: Platform) => files.some((file) => file.platforms?.includes(name));
  return platforms.filter(isUsed).flatMap(({ name, evidence }): Concern[] => {
    if (!evidence.needs_person) return [];
    const text = platformName(name) + t(": ", "：") + evidence.message;
    return [{ tone: "bad", text, href: href("platforms") }];
  });
}

const ifAnalyst = <T>(path: string) => (may("analyst") ? get<T[]>(path) : []);

/** Those that need attention come first. */
export async function overviews(): Promise<Overview[]> {
  const [clients, listed, allSchedules, platforms] = await Promise.all([
    get<Client[]>("clients"),
    ifAnalyst<Listed>("experiments"),
    ifAnalyst<KeptSchedule>("schedules"),
    ifAnalyst<Platform>("platforms"),
  ]);
  // An experiment's file may name a client that has neither been saved nor had a run.
  for (const name of present(listed.map(({ client }) => client))) {
    if (!clients.some((client) => client.name === name))
      clients.push({ name, archived: false, experiments: [] });
  }
  const all = clients.map((client): Overview => {
    const files = listed.filter((file) => file.client === client.name);
    const schedules = allSchedules.filter(
      (schedule) => schedule.client === client.name && !schedule.archived,
    );
    // The starter files, which have no client, use platforms that nobody may want.
    const inUse = files.filter((file) => client.name !== null || file.latest);
    const concerns = [
      ...schedules.flatMap(ofSchedule),
      ...ofPlatforms(inUse, platforms),
      ...ofBudget(client),
      ...client.experiments.flatMap(ofRuns),
    ];
    const [nextRun] = present(schedules.map(({ next_at }) => next_at)).sort();
    return {
      ...client,
      files,
      nextRun,
      isScheduled: schedules.length > 0,
      concerns: may("analyst") && !client.archived ? concerns : [],
    };
  });
  const isCalm = ({ concerns }: Overview) => Number(concerns.every(({ tone }) => tone === "info"));
  return all.sort((a, b) => isCalm(a) - isCalm(b));
}
