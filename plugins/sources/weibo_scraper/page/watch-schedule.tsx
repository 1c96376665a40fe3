// Having the workbench collect the board by itself.

import type { Latest } from "./latest";
import { loadTarget, savedIn, saveSchedule, type Scope } from "./watch";
import type { Watch } from "./watches";
import { sendsAlerts } from "./words";
import { editSchedule, Fragment, h, listed, ScheduleStatus, sentences, t } from "sounding";

export const scheduleTitle = t("Collect on a schedule", "定时采集");

/** With no `watch`, it is the one that Collect now runs, or else a new one. */
export async function scheduleWatch(scope: Scope, watch?: Watch): Promise<void> {
  const saved = savedIn(scope);
  const target = await loadTarget(
    scope,
    watch ?? saved.find(({ document }) => document.schedule) ?? saved[0],
  );
  const file = target.file ?? `experiments/${target.name}.yaml`;
  const senders = listed(
    scope.own
      .filter(
        ({ kind, document }) => kind !== "saved" && sendsAlerts(document) && !document.schedule,
      )
      .map(({ id, file: own = id }) => own),
  );
  editSchedule({
    title: scheduleTitle,
    note: sentences(
      t(
        `The workbench runs ${file} by itself, also while this page is closed.`,
        `工作台会自动运行 ${file}，关闭本页也不影响。`,
      ),
      senders !== "" &&
        t(
          `That does not send the alerts of ${senders}, which needs a schedule in its own file.`,
          `这不会触发 ${senders} 的群消息提醒，它需要在原文件中另设 schedule。`,
        ),
    ),
    first: target.document.schedule ?? { every: "10m" },
    cost: target.document.models?.length ? null : undefined,
    save: (schedule) => saveSchedule(target, schedule),
  });
}

export const Schedules = ({ latest: { scope } }: { latest: Latest }) => (
  <>
    {scope.own.map(
      ({ file, id, client, document }) =>
        file !== undefined &&
        document.schedule && <ScheduleStatus key={file} of={{ file, id, client }} />,
    )}
  </>
);
