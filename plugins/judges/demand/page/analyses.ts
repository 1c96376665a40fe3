// The analyses of a reading: what each is called, and which one is shown.

import { type Brief, idOf, summaryOf } from "./briefs";
import { isChanging, loadRuns, type Runs, type Work } from "./work";
import { type Brief as Run, get, platformName, present, type Report, t, when } from "sounding";

interface Settings {
  llm?: string;
  brief?: string;
}

export type Analysis = Run & Settings;

export interface Analyses {
  /** Those of the reading, newest first. */
  analyses: Analysis[];
  /** Whether any reading has been analysed. */
  hasAnyAnalysis: boolean;
  /** The one in the address, or else the newest, however it went. */
  attempt?: Report;
}

export type AnalysedWork = Work & Analyses;

/** A run's settings never change. */
const settingsByRun = new Map<string, Settings>();

export async function withSettings(run: Run): Promise<Analysis> {
  if (!settingsByRun.has(run.run_id)) {
    const { config } = await get<Report>(`runs/${run.run_id}`);
    const { llm, brief }: Settings =
      config.judges.find(({ type }) => type === "demand")?.params ?? {};
    settingsByRun.set(run.run_id, { llm, brief });
  }
  return { ...run, ...settingsByRun.get(run.run_id) };
}

const coverageOf = ({ state, summary }: Run) =>
  state === "interrupted" ? 0 : summary.succeeded - (summary.failed_verdicts ?? 0);

/** The newest, unless far more of it failed than of an earlier one. */
function soundest(analyses: Analysis[]): Analysis | undefined {
  const ended = analyses.filter(({ state }) => state !== "running");
  const most = Math.max(...ended.map(coverageOf));
  return ended.find((run) => coverageOf(run) >= most * 0.9) ?? analyses[0];
}

/** `analysis` is the one in the address, or else the soundest. */
export async function loadAnalysedRuns(
  run: string | null,
  chosen: string | null,
): Promise<Runs & Analyses> {
  const [runs, all] = await Promise.all([
    loadRuns(run),
    get<Run[]>("runs", { uses: "judge/demand", limit: 200 }),
  ]);
  const own = all.filter(
    ({ run_id, rejudge_of }) => (rejudge_of ?? run_id) === runs.reading?.run_id,
  );
  const analyses = await Promise.all(own.map(withSettings));
  const named = analyses.find(({ run_id }) => run_id === chosen);
  const reportOf = async (wanted?: Run) =>
    !wanted || wanted.run_id === runs.analysis?.run_id
      ? runs.analysis
      : await get<Report>(`runs/${wanted.run_id}`);
  const analysis = await reportOf(named ?? soundest(analyses));
  const attempt = named ? analysis : runs.analysis;
  return { ...runs, analyses, analysis, attempt, hasAnyAnalysis: all.length > 0 };
}

export const isStillChanging = (runs: Runs & Analyses) =>
  isChanging(runs) || runs.analyses.some(({ state }) => state === "running");

export function nameOfAnalysis(analysis: Analysis, briefs: Brief[]): string {
  const brief = briefs.find((each) => idOf(each) === analysis.brief);
  const failed = analysis.summary.failed_verdicts ?? 0;
  const troubles: Partial<Record<Run["state"], string>> = {
    running: t("running", "进行中"),
    interrupted: t("interrupted", "已中断"),
  };
  return present([
    brief ? summaryOf(brief) : (analysis.brief ?? t("No brief", "未使用业务需求")),
    analysis.llm && platformName(analysis.llm),
    when(analysis.started_at),
    troubles[analysis.state] ?? (failed > 0 && t(`${failed} failed`, `${failed} 条失败`)),
  ]).join(" · ");
}
