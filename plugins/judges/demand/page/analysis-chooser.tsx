// Choosing among the analyses of a reading.

import { type AnalysedWork, nameOfAnalysis } from "./analyses";
import { goToStage, type Stage, stageHref } from "./navigation";
import { AnalysisActions } from "./putting-away";
import { Banner, h, LinkButton, Select, t } from "sounding";

export function AnalysisChooser({ work, stage }: { work: AnalysedWork; stage: Stage }) {
  const { analyses, analysis, confirmed } = work;
  const shown = analyses.find(({ run_id }) => run_id === analysis?.run_id);
  if (!shown) return null;
  const label = t("Which analysis", "选择分析");
  return (
    <div class="analysis-chooser">
      <span class="note">{t("Analysis", "本次分析")}</span>
      {analyses.length === 1 ? (
        nameOfAnalysis(shown, confirmed)
      ) : (
        <Select
          label={label}
          value={shown.run_id}
          choices={analyses.map((each) => [each.run_id, nameOfAnalysis(each, confirmed)])}
          set={(run) => goToStage(work, stage, { analysis: run })}
        />
      )}
      <AnalysisActions analysis={shown} work={work} />
    </div>
  );
}

/** Says why the analysis that is shown is not the newest, where the user has not chosen it. */
export function NewerAttempt({ work }: { work: AnalysedWork }) {
  const { attempt, analysis } = work;
  if (!attempt || attempt.run_id === analysis?.run_id) return null;
  const action = (
    <LinkButton href={stageHref(work, "analysis")}>{t("See it", "查看最新的分析")}</LinkButton>
  );
  return attempt.state === "running" ? (
    <Banner action={action}>
      {t(
        "A newer analysis is going on. These are the leads of an earlier one.",
        "新的分析正在进行，这里显示的是此前一次分析的线索。",
      )}
    </Banner>
  ) : (
    <Banner tone="warn" action={action}>
      {t(
        "Much of the newest analysis failed, so these are the leads of an earlier one.",
        "最新一次分析有较多内容未能完成，这里显示的是此前一次分析的线索。",
      )}
    </Banner>
  );
}
