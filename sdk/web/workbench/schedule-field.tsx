// Choosing when an experiment runs by itself.

import { amount, t } from "../words";
import { messageOf, post } from "./api";
import { type Choice, Field, Select, Text, Toggles } from "./controls";
import { pause, refresh, useData } from "./data";
import { FormDialog, openDialog } from "./dialogs";
import { money, when } from "./names";
import { browsersZone, type Calendar, calendarOf, cronOf, intervalOf } from "./schedule-forms";
import { intervalUnits, type Schedule, weekdays, zoneOf } from "./schedule-forms";
import { Banner } from "./ui";
import { type ComponentChildren, Fragment, h } from "preact";
import { useState } from "preact/hooks";

type Kind = "off" | "every" | Calendar["kind"] | "cron";

const kinds: Choice<Kind>[] = [
  ["off", t("Off", "不定时")],
  ["every", t("At an interval", "按固定间隔")],
  ["daily", t("Daily", "每天")],
  ["weekly", t("Weekly", "每周")],
  ["monthly", t("Monthly", "每月")],
  ["cron", t("By a cron expression", "按 cron 表达式")],
];

const daysOfMonth = Array.from({ length: 28 }, (_, at): Choice<string> => {
  const day = String(at + 1);
  return [day, t(`Day ${day}`, `${day} 日`)];
});

interface Part {
  value: Schedule;
  set: (value: Schedule) => void;
}

function IntervalFields({ value, set }: Part) {
  const { count, unit } = intervalOf(value.every ?? "");
  const label = t("Interval", "间隔");
  return (
    <Field label={label}>
      <div class="interval">
        <Text label={label} value={count} set={(typed) => set({ every: typed + unit })} />
        <Select
          label={t("Unit", "单位")}
          value={unit}
          choices={intervalUnits.filter(([each]) => each !== "s" || unit === "s")}
          set={(chosen) => set({ every: count + chosen })}
        />
      </div>
    </Field>
  );
}

function CalendarFields({ value, set, calendar }: Part & { calendar: Calendar }) {
  const change = (changes: Partial<Calendar>) =>
    set({ ...value, cron: cronOf({ ...calendar, ...changes }) });
  const [dayLabel, timeLabel] = [t("Day", "日期"), t("Time of day", "时间")];
  return (
    <>
      {calendar.kind === "monthly" && (
        <Field label={dayLabel}>
          <Select
            label={dayLabel}
            value={calendar.days.join()}
            choices={daysOfMonth}
            set={(day) => change({ days: [day] })}
          />
        </Field>
      )}
      <Field label={timeLabel} help={t("Time zone: ", "时区：") + zoneOf(value)}>
        <input
          type="time"
          aria-label={timeLabel}
          value={calendar.time}
          onInput={({ currentTarget: { value: time } }) => time !== "" && change({ time })}
        />
      </Field>
      {calendar.kind === "weekly" && (
        <Toggles
          label={t("Days of the week", "星期")}
          value={calendar.days}
          choices={weekdays}
          set={(days) => days.length > 0 && change({ days })}
        />
      )}
    </>
  );
}

function CronFields({ value, set }: Part) {
  const [label, zoneLabel] = [t("Cron expression", "cron 表达式"), t("Time zone", "时区")];
  return (
    <>
      <Field
        label={label}
        help={t("Minute, hour, day, month and weekday.", "依次为分钟、小时、日期、月份和星期。")}
      >
        <Text label={label} value={value.cron ?? ""} set={(cron) => set({ ...value, cron })} />
      </Field>
      <Field label={zoneLabel}>
        <Text label={zoneLabel} value={zoneOf(value)} set={(zone) => set({ ...value, zone })} />
      </Field>
    </>
  );
}

function costWords(runs: number, cost?: number | null): string {
  if (cost === undefined) return "";
  if (cost === 0) return t(", at no cost", "，不产生费用");
  if (cost === null) return t(", at a cost that is not known beforehand", "，费用无法预估");
  return t(`, likely to cost ${money(runs * cost)}`, `，预计费用 ${money(runs * cost)}`);
}

function Preview({ schedule, cost }: { schedule: Schedule; cost?: number | null }) {
  const { value, error } = useData(async () => {
    await pause(150);
    return post<{ next: string[]; runs_a_month: number }>("schedules/preview", { schedule });
  }, [schedule]);
  if (error !== undefined) return <Banner tone="bad">{messageOf(error)}</Banner>;
  const runs = value?.runs_a_month ?? 0;
  const count = amount(runs < 10 ? Math.round(runs * 10) / 10 : Math.round(runs));
  return (
    <div class="schedule-preview">
      {value && (
        <>
          <p>
            {t("Next runs:", "接下来的运行：")}
            {value.next.map((time) => (
              <time>{when(time)}</time>
            ))}
          </p>
          <b>{t(`About ${count} runs a month`, `每月约 ${count} 次`) + costWords(runs, cost)}</b>
        </>
      )}
    </div>
  );
}

function kindOf(schedule?: Schedule): Kind {
  if (!schedule) return "off";
  return schedule.every !== undefined ? "every" : (calendarOf(schedule)?.kind ?? "cron");
}

/** It keeps the time of day and the zone of the one before. */
function firstOfKind(kind: Kind, before: Schedule = {}): Schedule | undefined {
  if (kind === "off") return undefined;
  if (kind === "every") return { every: "6h" };
  const zone = before.cron === undefined ? browsersZone() : zoneOf(before);
  if (kind === "cron") return { cron: before.cron ?? "0 9 * * 1", zone };
  return { cron: cronOf({ kind, time: calendarOf(before)?.time ?? "09:00", days: ["1"] }), zone };
}

/** `cost` is that of one run: null where it is unknown, and absent to say nothing of it. */
export function ScheduleField(props: {
  value?: Schedule | null;
  set: (value?: Schedule) => void;
  cost?: number | null;
}) {
  const { set, cost } = props;
  const value = props.value ?? undefined;
  // An expression that is being typed may look like a simpler kind on its way.
  const [isTyped, setTyped] = useState(false);
  const kind = isTyped && value?.cron !== undefined ? "cron" : kindOf(value);
  const calendar = value && kind !== "cron" && calendarOf(value);
  const choose = (chosen: Kind) => {
    setTyped(chosen === "cron");
    set(firstOfKind(chosen, value));
  };
  const type = (typed: Schedule) => {
    setTyped(true);
    set(typed);
  };
  const label = t("How often", "运行频率");
  return (
    <div class="form">
      <div class="schedule-fields">
        <Field label={label}>
          <Select label={label} value={kind} choices={kinds} set={choose} />
        </Field>
        {value && kind === "every" && <IntervalFields value={value} set={set} />}
        {value && calendar && <CalendarFields value={value} set={set} calendar={calendar} />}
        {value && kind === "cron" && <CronFields value={value} set={type} />}
      </div>
      {value && <Preview schedule={value} cost={cost} />}
    </div>
  );
}

interface ScheduleEditing {
  title: string;
  note: ComponentChildren;
  first?: Schedule;
  cost?: number | null;
  /** Writes the experiment with it or, if it is off, with none. */
  save: (schedule?: Schedule) => Promise<unknown>;
}

function ScheduleDialog(props: ScheduleEditing & { close: () => void }) {
  const { title, note, first, cost, save, close } = props;
  const [schedule, setSchedule] = useState(first);
  const keep = async () => {
    await save(schedule);
    close();
    refresh();
  };
  return (
    <FormDialog title={title} save={keep} close={close}>
      <p class="note">{note}</p>
      <ScheduleField value={schedule} set={setSchedule} cost={cost} />
    </FormDialog>
  );
}

/** The field in a dialog, for a screen that keeps an experiment of its own. */
export const editSchedule = (editing: ScheduleEditing) =>
  void openDialog((close) => <ScheduleDialog {...editing} close={() => close()} />);
