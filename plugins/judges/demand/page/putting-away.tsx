// Archiving, restoring and deleting: of one person, and of one analysis.

import { type Analysis, type AnalysedWork, nameOfAnalysis, withSettings } from "./analyses";
import { archivePerson, deletePerson, type Person } from "./people";
import "./putting-away.css";
import { nameOfReading } from "./reading-name";
import { type Brief as Run, Button, type ComponentChildren, Dialog, get } from "sounding";
import { go, h, Loaded, openDialog, post, refresh, t, toast, useData } from "sounding";

const agreesToDelete = (title: string, body: ComponentChildren) =>
  openDialog<true>((close) => (
    <Dialog
      title={title}
      onClose={() => close()}
      footer={[
        <Button action={() => close()}>{t("Cancel", "取消")}</Button>,
        <Button kind="danger" action={() => close(true)}>
          {t("Delete for good", "永久删除")}
        </Button>,
      ]}
    >
      <div class="stack">{body}</div>
    </Dialog>
  ));

export function PersonActions(props: {
  person: Person;
  client: string;
  /** Resolves once the card has saved what was typed into it. */
  settled: () => Promise<void>;
  reload: () => void;
}) {
  const { person, client, settled, reload } = props;
  const toggle = async () => {
    await settled();
    await archivePerson(person, client, !person.archived);
    toast(
      person.archived
        ? t("Back in the list", "已放回名单")
        : t("Archived. Tick Archived to find them.", "已归档，勾选“已归档”可以找回。"),
    );
    reload();
  };
  const remove = async () => {
    await settled();
    const { removal } = await deletePerson(person, client);
    const agrees = await agreesToDelete(t("Delete this lead?", "删除此人？"), [
      <p>{removal.question}</p>,
      <p class="note">
        {t(
          "If their posts are read again, they come back as a new lead. To keep them out of the list, archive them.",
          "以后再次读到此人的内容，会作为新线索出现。如果只是不想再看到，请改用归档。",
        )}
      </p>,
    ]);
    if (!agrees) return;
    await deletePerson(person, client, true);
    toast(t("Deleted", "已删除"));
    refresh();
  };
  return (
    <div class="putting-away">
      <Button kind="quiet" action={toggle}>
        {person.archived ? t("Restore", "恢复") : t("Archive", "归档")}
      </Button>
      <Button kind="quiet" action={remove}>
        {t("Delete", "删除")}
      </Button>
    </div>
  );
}

/** The address may name what has gone. */
function showTheList(): void {
  go("leads/people");
  refresh();
}

const archivedRuns = () => get<Run[]>("runs", { uses: "judge/demand", archived: true, limit: 200 });

async function deleteAnalysis({ run_id, rejudge_of }: Run): Promise<void> {
  const runs = [run_id];
  const plan = await post<{ runs: { records: number }[]; reviews: number }>("delete", { runs });
  const records = plan.runs.reduce((sum, run) => sum + run.records, 0);
  const others = plan.runs.length - 1;
  const agrees = await agreesToDelete(t("Delete this analysis?", "删除这次分析？"), [
    <p>
      {rejudge_of === null
        ? t(
            `This deletes its results and reports, and also the ${records} notes and comments that it read.`,
            `将删除它的分析结果和报告，以及它读到的 ${records} 条笔记和评论。`,
          )
        : t(
            "This deletes its results and reports. The notes and comments stay.",
            "将删除它的分析结果和报告，笔记和评论会保留。",
          )}
      {others > 0 &&
        t(
          ` Their ${others} other analyses go too.`,
          `基于这些内容的另外 ${others} 次分析也会删除。`,
        )}
      {plan.reviews > 0 &&
        t(` So do ${plan.reviews} reviews.`, `${plan.reviews} 条复核记录将一并删除。`)}
    </p>,
    <p class="note">
      {t(
        "People who are in no other analysis lose their states and notes. To keep those, archive it.",
        "只出现在这里的人，其跟进状态和备注也会删除。如需保留，请改用归档。",
      )}
    </p>,
  ]);
  if (!agrees) return;
  await post("delete", { runs, confirmed: true });
  toast(t("Deleted", "已删除"));
  showTheList();
}

export function AnalysisActions({ analysis, work }: { analysis: Analysis; work: AnalysedWork }) {
  const archive = async () => {
    await post("archive", { runs: [analysis.run_id], archived: true });
    toast(
      analysis.rejudge_of === null && work.analyses.length > 1
        ? t(
            "Archived, with the later analyses of its notes",
            "已归档，同一批内容此后的分析也一并归档",
          )
        : t("Archived. States and notes are kept.", "已归档，跟进状态和备注都会保留。"),
    );
    showTheList();
  };
  if (analysis.state === "running") return null;
  return (
    <div class="putting-away">
      <Button kind="quiet" action={archive}>
        {t("Archive this analysis", "归档此分析")}
      </Button>
      <Button kind="quiet" action={() => deleteAnalysis(analysis)}>
        {t("Delete this analysis", "删除此分析")}
      </Button>
    </div>
  );
}

async function restoreAnalysis({ run_id, rejudge_of }: Run): Promise<void> {
  await post("archive", { runs: [run_id, rejudge_of ?? run_id], archived: false });
  refresh();
  if ((await archivedRuns()).every((run) => run.run_id !== run_id)) return;
  throw new Error(
    t(
      "Its client or its experiment is archived. Restore that first.",
      "它所属的客户或实验已归档，请先恢复该客户或实验。",
    ),
  );
}

export function ArchivedAnalyses({ work, client }: { work: AnalysedWork; client?: string }) {
  const data = useData(async () => {
    const runs = await archivedRuns();
    const own = runs.filter((run) => client === undefined || (run.client ?? "") === client);
    return Promise.all(own.map(withSettings));
  }, [client]);
  const row = (analysis: Analysis) => (
    <li key={analysis.run_id} data-run={analysis.run_id}>
      <span>{`${nameOfReading(analysis)} · ${nameOfAnalysis(analysis, work.confirmed)}`}</span>
      <div class="putting-away">
        <Button action={() => restoreAnalysis(analysis)}>{t("Restore", "恢复")}</Button>
        <Button kind="quiet" action={() => deleteAnalysis(analysis)}>
          {t("Delete", "删除")}
        </Button>
      </div>
    </li>
  );
  if (data.error === undefined && !data.value?.length) return null;
  return (
    <Loaded data={data}>
      {(analyses) => (
        <details class="archived-analyses">
          <summary>
            {t(`Archived analyses (${analyses.length})`, `已归档的分析（${analyses.length}）`)}
          </summary>
          <ul>{analyses.map(row)}</ul>
        </details>
      )}
    </Loaded>
  );
}
