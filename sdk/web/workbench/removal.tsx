// Archiving and deleting runs, experiments and clients.

import { present } from "../figures/parts";
import { amount, listed, t } from "../words";
import { post } from "./api";
import { Field, Text } from "./controls";
import { refresh } from "./data";
import { Dialog, openDialog, toast } from "./dialogs";
import { Banner, Button, useAttempt } from "./ui";
import { h } from "preact";
import { useState } from "preact/hooks";

/** Some runs, one experiment of a client or of none, or a whole client. */
export type Selection = { runs: string[] } | { client: string; experiment?: string };

interface Plan {
  runs: { records: number }[];
  reviews: number;
  reports: { title: string }[];
  files: string[];
  owners_files: string[];
}

export function ArchiveButton({ what, isArchived }: { what: Selection; isArchived: boolean }) {
  const act = async () => {
    await post("archive", { ...what, archived: !isArchived });
    toast(
      isArchived
        ? t("Restored.", "已恢复。")
        : t("Archived. It can be restored at any time.", "已归档，可随时在“已归档”中恢复。"),
    );
    refresh();
  };
  return (
    <Button kind="quiet" action={act}>
      {isArchived ? t("Restore", "恢复") : t("Archive", "归档")}
    </Button>
  );
}

function lossesIn({ runs, reviews, reports, files }: Plan): string[] {
  const [count, records] = [runs.length, runs.reduce((sum, run) => sum + run.records, 0)];
  return present([
    count > 0 &&
      t(
        `${amount(count)} run(s) with ${amount(records)} record(s), their verdicts and their files`,
        `${amount(count)} 次运行，共 ${amount(records)} 条原文，及其评判结果和文件`,
      ),
    reviews > 0 && t(`${amount(reviews)} review(s)`, `${amount(reviews)} 条人工复核`),
    ...reports.map(({ title }) =>
      t(
        `The report ${title}, which shows this data, and its links`,
        `含有这些数据的报告《${title}》及其分享链接`,
      ),
    ),
    files.length > 0 && t("The settings of: ", "实验设置：") + listed(files),
  ]);
}

function Deleting(props: {
  what: Selection;
  name: string;
  plan: Plan;
  close: (done?: true) => void;
}) {
  const { what, name, plan, close } = props;
  const isClient = "client" in what && what.experiment === undefined;
  const [typed, setTyped] = useState("");
  const [complaint, attempt] = useAttempt();
  const label = t("Type the client's name to confirm", "输入客户名称以确认");
  const carryOut = async () => {
    await post("delete", { ...what, confirmed: true });
    close(true);
  };
  const lacking = isClient && typed.trim() !== name && t("The name differs.", "名称不一致。");
  return (
    <Dialog
      title={t(`Delete ${name}?`, `删除“${name}”？`)}
      note={t("This cannot be undone. Archiving can.", "删除后无法恢复。只想隐藏的话，请用归档。")}
      onClose={() => close()}
      footer={[
        <Button action={() => close()}>{t("Cancel", "取消")}</Button>,
        <Button kind="danger" action={() => attempt(carryOut, lacking)}>
          {t("Delete for good", "永久删除")}
        </Button>,
      ]}
    >
      <div class="form">
        <ul>
          {lossesIn(plan).map((loss) => (
            <li>{loss}</li>
          ))}
          {isClient && (
            <li>{t("Its budget, and its viewers' access", "它的预算及查看者的权限")}</li>
          )}
        </ul>
        {plan.owners_files.length > 0 && (
          <Banner>
            {t(
              "Only the machine's owner can remove these files, so they are archived: ",
              "以下文件只有本机的所有者才能删除，因此改为归档：",
            ) + listed(plan.owners_files)}
          </Banner>
        )}
        {isClient && (
          <Field label={label}>
            <Text label={label} value={typed} set={setTyped} placeholder={name} />
          </Field>
        )}
        {complaint}
      </div>
    </Dialog>
  );
}

/** It shows what would go, and asks. */
export function DeleteButton(props: { what: Selection; name: string; onDeleted?: () => void }) {
  const { what, name, onDeleted = refresh } = props;
  const ask = async () => {
    const plan = await post<Plan>("delete", what);
    if (!(await openDialog<true>((close) => <Deleting {...{ what, name, plan, close }} />))) return;
    toast(t("Deleted.", "已删除。"));
    onDeleted();
  };
  return (
    <Button kind="quiet" action={ask}>
      {t("Delete", "删除")}
    </Button>
  );
}
