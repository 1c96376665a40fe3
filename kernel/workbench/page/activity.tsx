// The runs that are going on. Asking for them also tells whether the server and its ledger answer.

import { Banner, get, h, href, isGoing, type Job, messageOf, pause, refresh } from "sounding";
import { may, Spinner, t, useData, useEffect, useRef } from "sounding";

const patienceMs = 6000;

/** Fails if the request takes long, as it does while the server waits for its database. */
export function inGoodTime<T>(request: Promise<T>): Promise<T> {
  const tooLate = pause(patienceMs).then(() => {
    throw new Error(
      t("The workbench or its database does not answer.", "工作台或它的数据库没有响应。"),
    );
  });
  return Promise.race([request, tooLate]);
}

function GoingRun({ job: { name, run_id: run, progress } }: { job: Job }) {
  const sum = (part: "done" | "planned") =>
    progress?.collectors.reduce((total, each) => total + each[part], 0) ?? 0;
  return (
    <a href={href(`runs/${run ?? ""}`)}>
      <Spinner />
      <span>{name}</span>
      <small>{sum("planned") > 0 && `${sum("done")} / ${sum("planned")}`}</small>
    </a>
  );
}

/** Otherwise a screen that has stopped changing would pass for one with no news. */
function Trouble({ error }: { error: unknown }) {
  const wasLost = useRef(false);
  useEffect(() => {
    if (wasLost.current && !error) refresh();
    wasLost.current = Boolean(error);
  }, [error]);
  if (!error) return null;
  return (
    <div class="trouble">
      <Banner tone="bad">
        <b>
          {t(
            "No connection, so what is shown may be out of date. Trying again…",
            "连接已断开，页面内容可能已过时。正在重试……",
          )}
        </b>
        <p>{messageOf(error)}</p>
      </Banner>
    </div>
  );
}

export function Activity() {
  // A request that is still waiting is not joined by others, which would fill the server.
  const asking = useRef<Promise<Job[]>>();
  const jobsNow = () => (may("analyst") ? get<Job[]>("jobs") : get("session").then(() => []));
  const ask = () => (asking.current ??= jobsNow().finally(() => (asking.current = undefined)));
  const { value: jobs = [], error } = useData(() => inGoodTime(ask()), [], 2000);
  return (
    <div>
      <div class="going">
        {jobs
          .filter((job) => isGoing(job) && job.run_id !== null)
          .map((job) => (
            <GoingRun job={job} />
          ))}
      </div>
      <Trouble error={error} />
    </div>
  );
}
