// The experiment that the page collects with and saves to. A terminal can run it too.

import { withKey } from "./rewriting";
import { boardPartOf, fileNamed, savedName, usualName, type Watch, type Watches } from "./watches";
import { withoutAbsentSteps } from "./watches";
import { sendsAlerts, type Watched, watching } from "./words";
import { type Experiment, get, type Given, post, type Schedule, t } from "sounding";

/** One client's watches. The one that collected the board on show is first. */
export interface Scope extends Watches {
  client: string;
  own: Watch[];
}

export interface Target {
  /** Absent until it is saved. */
  file?: string;
  name: string;
  document: Experiment;
  read?: { yaml: string; version: string };
}

export const savedIn = ({ own }: Scope) => own.filter(({ kind }) => kind === "saved");

const lenderIn = ({ own }: Scope) =>
  own.find(({ kind }) => kind === "owners") ?? own.find(({ kind }) => kind === "mixed");

function freeName(isTaken: (name: string) => boolean): string {
  for (let number = 1; ; ++number) {
    const name = number === 1 ? usualName : `${usualName}-${number}`;
    if (!isTaken(name)) return name;
  }
}

/**
 * A watch of the page's own, with the endpoints of the workspace's. It is no copy of one that is in
 * use: the two would drift apart, and would share the alerts that each may send only once.
 */
function newTarget(scope: Scope): Target {
  const { listed, watches, client } = scope;
  const name = freeName((each) => listed.some(({ file }) => file === fileNamed(each)));
  const isTaken =
    listed.some(({ id }) => id === name) ||
    watches.some(({ id, document }) => id === name && sendsAlerts(document));
  const id = isTaken ? `${name}-page` : name;
  const lender = lenderIn(scope);
  if (lender?.problem !== undefined && !lender.last) throw new Error(lender.problem);
  const document = boardPartOf(lender?.document ?? { sources: ["weibo_scraper"] }, id);
  if (lender?.counts) document.judges = [];
  return { name, document: withoutAbsentSteps({ ...document, client: client || undefined }) };
}

/** As its file is now. With no `saved` watch, it is a new one. */
export async function loadTarget(scope: Scope, saved?: Watch): Promise<Target> {
  if (saved?.file === undefined) {
    const broken = scope.listed.find(({ file }) => file === fileNamed(usualName))?.problem;
    if (broken !== undefined) throw new Error(broken);
    return newTarget(scope);
  }
  const { file } = saved;
  const { document, ...read } = await get<{ document: Experiment; yaml: string; version: string }>(
    "experiments/load",
    { file },
  );
  return { file, name: savedName(file) ?? usualName, document, read };
}

/** What Collect now runs. */
const collectorIn = (scope: Scope) =>
  savedIn(scope)[0] ?? scope.own.find(({ kind }) => kind === "owners");

export async function toCollect(scope: Scope): Promise<Given> {
  const watch = collectorIn(scope);
  if (watch?.file === undefined) return { document: (await loadTarget(scope)).document };
  const document = withoutAbsentSteps(watch.document);
  return document === watch.document ? { file: watch.file } : { document };
}

/** `key` is what has changed in the document. Gives the file. */
async function write(
  { file, name, read }: Target,
  document: Experiment,
  key: "judges" | "schedule",
): Promise<string> {
  const body = read
    ? { yaml: await withKey(read.yaml, document, key), based_on: { file, version: read.version } }
    : { document };
  return (await post<{ file: string }>("experiments", { ...body, name })).file;
}

export const saveSchedule = (target: Target, schedule?: Schedule) =>
  write(target, { ...withoutAbsentSteps(target.document), schedule }, "schedule");

/** Gives the file. */
export async function saveWatch(target: Target, watched: Watched): Promise<string> {
  const document = withoutAbsentSteps(watching(target.document, watched));
  if (document.judges?.length === 0 && sendsAlerts(document)) {
    throw new Error(
      t(
        "Keep at least one brand or word. With none, every topic on the board would be sent to the chat.",
        "请至少保留一个品牌或关键词，否则整份榜单上的话题都会发到群里。",
      ),
    );
  }
  return write(target, document, "judges");
}
