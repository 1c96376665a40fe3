// One client: its figures, experiments and runs, and what can be done with it as a whole.

import { ExperimentTiles } from "../experiments";
import { RunTable } from "../runs";
import { editBudget } from "./budget";
import { nameOfClient, type Overview } from "./standing";
import { Summary } from "./summary";
import { registry } from "@sounding/workbench/registry";
import { ArchiveButton, Badge, Button, DeleteButton, Fragment, go } from "sounding";
import { h, href, LinkButton, may, Panel, Screen, t } from "sounding";

/** Where a client's work is set up: a plugin's guide if there is one, and else the plain form. */
export const beginningFor = (query: Record<string, string> = {}) =>
  href(registry.screens.filter((each) => each.beginsClient).at(-1)?.id ?? "experiments/new", query);

function Actions({ client, name }: { client: Overview; name: string }) {
  const what = { client: name };
  return (
    <>
      {may("analyst") && <ArchiveButton what={what} isArchived={client.archived} />}
      {may("admin") && <DeleteButton what={what} name={name} onDeleted={() => go("clients")} />}
      {may("admin") && <Button action={() => editBudget(client)}>{t("Budget", "设置预算")}</Button>}
      <LinkButton kind="primary" icon="file" href={href("reports", { client: name })}>
        {t("Reports", "报告")}
      </LinkButton>
    </>
  );
}

export function ClientScreen({ client }: { client: Overview }) {
  const { name, archived, files } = client;
  return (
    <Screen
      title={nameOfClient(client)}
      badge={archived && <Badge>{t("Archived", "已归档")}</Badge>}
      back={[href("clients"), t("Overview", "概览")]}
      actions={name !== null && <Actions client={client} name={name} />}
    >
      <Panel id="standing">
        <Summary client={client} />
      </Panel>
      {may("analyst") && !archived && files.length === 0 && name !== null && (
        <p>
          <LinkButton icon="plus" href={beginningFor({ client: name })}>
            {t("Set up its first experiment", "为它建立第一个实验")}
          </LinkButton>
        </p>
      )}
      {files.length > 0 && <ExperimentTiles experiments={files} />}
      {name !== null && (
        <Panel title={t("Its runs", "历次运行")}>
          <RunTable filter={{ client: name, archived }}>
            <p class="note">{t("Not run yet", "尚未运行")}</p>
          </RunTable>
        </Panel>
      )}
    </Screen>
  );
}
