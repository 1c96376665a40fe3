// An experiment's `schedule`, and the everyday forms that it can take.

import { listed, t } from "../words";

export interface Schedule {
  cron?: string;
  zone?: string;
  every?: string;
}

/** A cron expression that is a time of day on some days. */
export interface Calendar {
  kind: "daily" | "weekly" | "monthly";
  /** Such as 09:00. */
  time: string;
  /** Of the week, where Sunday is 0, or of the month. */
  days: string[];
}

export const weekdays: [string, string][] = [
  ["1", t("Mon", "周一")],
  ["2", t("Tue", "周二")],
  ["3", t("Wed", "周三")],
  ["4", t("Thu", "周四")],
  ["5", t("Fri", "周五")],
  ["6", t("Sat", "周六")],
  ["0", t("Sun", "周日")],
];

export const intervalUnits: [string, string][] = [
  ["s", t("seconds", "秒")],
  ["m", t("minutes", "分钟")],
  ["h", t("hours", "小时")],
  ["d", t("days", "天")],
];

export const browsersZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
export const zoneOf = ({ zone = "Asia/Shanghai" }: Schedule) => zone;

export function intervalOf(every: string): { count: string; unit: string } {
  const [, count = every, unit = ""] = /^(.*?) ?([smhd])$/.exec(every) ?? [];
  return { count, unit };
}

/** Not every month has a day after the 28th, so only a cron expression can name one. */
export function calendarOf({ cron = "" }: Schedule): Calendar | undefined {
  const [, minute, hour = "", day = "", weekday = ""] =
    /^(\d\d?) (\d\d?) (\*|[1-9]|1\d|2[0-8]) \* (\*|[0-6](?:,[0-6])*)$/.exec(cron) ?? [];
  if (minute === undefined || (day !== "*" && weekday !== "*")) return undefined;
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (day !== "*") return { kind: "monthly", time, days: [day] };
  if (weekday !== "*") return { kind: "weekly", time, days: weekday.split(",") };
  return { kind: "daily", time, days: [] };
}

export function cronOf({ kind, time, days }: Calendar): string {
  const [hour, minute] = time.split(":").map(Number);
  const chosen = (wanted: string) => (kind === wanted ? [...days].sort().join(",") : "*");
  return [minute, hour, chosen("monthly"), "*", chosen("weekly")].join(" ");
}

export function scheduleWords(schedule: Schedule): string {
  if (schedule.every !== undefined) {
    const { count, unit } = intervalOf(schedule.every);
    const name = intervalUnits.find(([each]) => each === unit)?.[1] ?? "";
    return t(`Every ${count} ${count === "1" ? name.slice(0, -1) : name}`, `每 ${count} ${name}`);
  }
  const zone = zoneOf(schedule) === browsersZone() ? "" : ` (${zoneOf(schedule)})`;
  const calendar = calendarOf(schedule);
  if (!calendar) return `cron ${schedule.cron ?? ""}${zone}`;
  const { kind, time, days } = calendar;
  const names = listed(weekdays.filter(([day]) => days.includes(day)).map(([, name]) => name));
  const words = {
    daily: t("Daily", "每天"),
    weekly: t(`Every ${names}`, `每${names}`),
    monthly: t(`Monthly, day ${days.join()}`, `每月 ${days.join()} 日`),
  };
  return `${words[kind]} ${time}${zone}`;
}
