// Says where what is saved is not being watched, or would alert nobody.

import type { Latest } from "./latest";
import { scheduleTitle, scheduleWatch } from "./watch-schedule";
import { brokenAmong, isRunOf, type Watch } from "./watches";
import { allWatchedIn, sendsAlerts } from "./words";
import { Banner, Button, Fragment, h, listed, say, sentences, t, when } from "sounding";

/** The `source` of a run's notice that an edit could not be used. */
export const ofTheFile = "(experiment)";

const Trouble = ({ title, text }: { title: string; text: string }) => (
  <Banner tone="warn">
    <b>{title}</b>
    <p>{text}</p>
  </Banner>
);

const Unreadable = ({ file, problem }: { file: string; problem: string }) => (
  <Trouble title={t(`${file} cannot be read`, `${file} 无法读取`)} text={problem} />
);

const without = (words: string[], others: string[]) =>
  listed(words.filter((word) => !others.includes(word)));

/** The gravest thing that there is to say of one watch. */
function OneWatch({ watch, latest: { board, scope } }: { watch: Watch; latest: Latest }) {
  const { id, file = id, document, last, problem } = watch;
  const unused = last?.notices?.find(({ source }) => source === ofTheFile);
  if (unused) {
    const title = t(
      "An edit was not used, so no alert is sent for what it adds",
      "修改未生效，新增的内容不会触发提醒",
    );
    return <Trouble title={title} text={say(unused)} />;
  }
  if (problem !== undefined) return <Unreadable file={file} problem={problem} />;
  if (!board) return null;

  const senders = scope.own.filter((each) => sendsAlerts(each.document));
  const silent = without(
    allWatchedIn(document),
    senders.flatMap((each) => allWatchedIn(each.document)),
  );
  if (senders[0] && silent !== "") {
    const sender = senders[0].file ?? senders[0].id;
    return (
      <Banner>
        {t(
          `No alert is sent for ${silent}, since ${file} has no webhook. For alerts, add the same to ${sender}.`,
          `${file} 没有设置群消息提醒，所以${silent}只在这里标出。如需提醒，请同样添加到 ${sender}。`,
        )}
      </Banner>
    );
  }
  const pending = without(allWatchedIn(document), allWatchedIn(last?.config ?? {}));
  if (pending !== "") {
    const canSchedule = watch.kind === "saved" && !document.schedule;
    const action = <Button action={() => scheduleWatch(scope, watch)}>{scheduleTitle}</Button>;
    return (
      <Banner tone="warn" action={canSchedule && action}>
        {sentences(
          t(
            `${file} has not yet run with ${pending}. They are marked here by their words alone, and no alert was sent for them.`,
            `${file} 还没有按${pending}运行过。这里只按字面标出了相关话题，也没有为它们发送提醒。`,
          ),
          !canSchedule &&
            !document.schedule &&
            t(
              "To keep it running, put schedule: {every: 10m} in its file.",
              "如需持续运行，请在它的文件中加上 schedule: {every: 10m}。",
            ),
        )}
      </Banner>
    );
  }
  // Another watch's boards would hide that this one has stopped.
  const ran = last?.collected_at ?? last?.started_at ?? board.time;
  const lag = Date.parse(board.time) - Date.parse(ran);
  if (!sendsAlerts(document) || lag <= board.watching.longest_step_minutes * 60_000) return null;
  return (
    <Banner tone="warn">
      {t(
        `${file} has not run since ${when(ran)}, so it has sent no alert since.`,
        `${file} 自 ${when(ran)} 起没有再运行，此后也没有发送过提醒。`,
      )}
    </Banner>
  );
}

export function WatchStatus({ latest }: { latest: Latest }) {
  const { scope, undelivered = [] } = latest;
  const watches = scope.own.filter(({ counts }) => counts);
  const told = watches
    .flatMap(({ last }) => last?.notices ?? [])
    .filter(({ source }) => source === ofTheFile);
  return (
    <>
      {brokenAmong(scope)
        .filter(({ file }) => !told.some((notice) => say(notice).includes(file)))
        .map(({ file, problem = "" }) => (
          <Unreadable file={file} problem={problem} />
        ))}
      {watches.map((watch) => (
        <OneWatch watch={watch} latest={latest} />
      ))}
      {undelivered
        .filter((note) => watches.some((watch) => isRunOf(watch, note)))
        .map(({ experiment, url_env, count, problem }) => (
          <Trouble
            title={t(
              `Alerts of ${experiment} are not reaching ${url_env} (${count} waiting)`,
              `“${experiment}”有 ${count} 条提醒未能送达 ${url_env}`,
            )}
            text={say(problem)}
          />
        ))}
    </>
  );
}
