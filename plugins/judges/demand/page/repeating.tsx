// Having the workbench repeat a search and its analysis by itself, as one saved experiment.

import { keywordsIn } from "./search-plan";
import { experimentId } from "./work";
import { Button, editSchedule, type Experiment, get, h, listed, loadSchedules } from "sounding";
import { Panel, post, type Report, type Schedule, ScheduleStatus, t, useData } from "sounding";
import { browsersZone } from "sounding";

const name = `${experimentId}-scheduled`;
const file = `experiments/${name}.yaml`;

/** The reading's search and screening, and then the analysis. */
function joined({ config }: Report, analysis: Experiment): Experiment {
  const screening = config.judges.filter(({ type }) => type !== "demand");
  return {
    ...analysis,
    sources: config.sources,
    judges: [...screening, ...(analysis.judges ?? [])],
  };
}

/** Turning it off leaves the saved search as it is. */
async function save(wanted: Experiment, schedule?: Schedule): Promise<void> {
  const isKept = (await loadSchedules()).some((each) => each.file === file);
  if (!schedule && !isKept) return;
  const document = schedule
    ? wanted
    : (await get<{ document: Experiment }>("experiments/load", { file })).document;
  await post("experiments", { name, replace: true, document: { ...document, schedule } });
}

/** An imported file would give nothing new, so only a search can be repeated. */
export function RepeatPanel({ reading, analysis }: { reading: Report; analysis: Experiment }) {
  const { value: all } = useData(loadSchedules, []);
  const kept = all?.find((each) => each.file === file);
  const isSearch = reading.config.sources.every(({ type }) => type === "path");
  if (!isSearch) return null;
  const keywords = listed(reading.config.sources.flatMap(keywordsIn));
  const title = t("Look for leads on a schedule", "定时寻找线索");
  const edit = () =>
    editSchedule({
      title,
      note: t(
        `Each run searches for ${keywords} again, reads what it finds, and analyses it with the settings on this page. This replaces any search that was scheduled here before.`,
        `每次运行都会重新搜索“${keywords}”、阅读笔记，并按本页的设置分析。保存后会取代此前在这里定时的搜索。`,
      ),
      first: kept?.schedule ?? {
        cron: "0 9 * * *",
        zone: browsersZone(),
      },
      cost: null,
      save: (schedule) => save(joined(reading, analysis), schedule),
    });
  return (
    <Panel
      id="repeat"
      title={title}
      note={t(
        "The workbench repeats this search and its analysis by itself. New leads join All leads.",
        "由工作台自动重复这次搜索和分析，新线索会汇入“全部线索”。",
      )}
      actions={
        <Button icon="history" action={edit}>
          {kept ? t("Change the schedule", "修改定时") : t("Set a schedule", "设置定时")}
        </Button>
      }
    >
      <ScheduleStatus of={{ file }} />
    </Panel>
  );
}
