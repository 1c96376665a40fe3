import { get, post } from "../api";
import { startRun } from "../jobs";
import { platformName, StateBadge, when } from "../names";
import { href, type Route } from "../route";
import type { Checked, Listed, Session } from "../types";
import { Badge, Banner, Button, confirm, Empty, LinkButton, Panel, Screen } from "../ui";
import { Estimate } from "./estimate";
import { Headline } from "./runs";
import { setupScreen } from "./setup";
import { WorkersCheck } from "./team";
import { type Child, h } from "@sounding/dom";
import { t } from "@sounding/words";

/** A run may cost money, so its estimate comes first. */
async function runAfterAsking(file: string, { shared }: Session): Promise<void> {
  const checked = await post<Checked>("experiments/check", { file });
  let withWorkers = false;
  const body = (
    <div class="form">
      <Estimate checked={checked} />
      {shared && <WorkersCheck set={(isOn) => (withWorkers = isOn)} />}
    </div>
  );
  if (await confirm(t("Run this experiment?", "运行这个实验？"), body, t("Start", "开始运行"))) {
    await startRun({ file }, withWorkers);
  }
}

function tile(listed: Listed, session: Session): Child {
  const { file, id = file, client, latest: last, platforms = [], sources = [], problem } = listed;
  return (
    <article class="tile" data-file={file}>
      <header>
        <h3>{id}</h3>
        {last && <StateBadge state={last.state} />}
      </header>
      <p class="note">{[client, file].filter(Boolean).join(" · ")}</p>
      {problem && <Banner tone="bad">{problem}</Banner>}
      <p class="chips">
        {[...platforms, ...sources].map((name) => (
          <Badge>{platformName(name)}</Badge>
        ))}
      </p>
      {last ? (
        <a class="last" href={href(`runs/${last.run_id}`)}>
          <Headline brief={last} />
          <small>{t("Last run ", "最近运行 ") + when(last.collected_at ?? last.started_at)}</small>
        </a>
      ) : (
        <p class="last note">{t("Not run yet", "尚未运行")}</p>
      )}
      {!problem && (
        <div class="actions">
          <Button icon="play" action={() => runAfterAsking(file, session)}>
            {t("Run", "运行")}
          </Button>
          <LinkButton kind="quiet" href={href("experiments/edit", { file })}>
            {listed.own ? t("Copy and edit", "复制并编辑") : t("Edit", "编辑")}
          </LinkButton>
        </div>
      )}
    </article>
  );
}

export async function experimentsScreen(route: Route, session: Session): Promise<Child> {
  if (route.parts.length > 0) return setupScreen(route, session);
  const listed = await get<Listed[]>("experiments");
  const tiles = listed.map((each) => tile(each, session));
  const add = () => (
    <LinkButton kind="primary" icon="plus" href={href("experiments/new")}>
      {t("New experiment", "新建实验")}
    </LinkButton>
  );
  return (
    <Screen
      title={t("Experiments", "实验")}
      note={t(
        "An experiment asks AI assistants your questions, and measures how they speak of a brand.",
        "一个实验会向各家 AI 助手提出你的问题，并衡量它们如何谈论某个品牌。",
      )}
      actions={listed.length > 0 && add()}
    >
      {listed.length > 0 ? (
        <div class="tiles">{tiles}</div>
      ) : (
        <Panel>
          <Empty icon="flask" title={t("No experiment yet", "还没有实验")} action={add()}>
            {t(
              "Name a brand, paste the questions that its customers ask, and choose the platforms. You see the cost before anything is sent.",
              "填写品牌，粘贴顾客常问的问题，再选择平台即可。开始之前会先显示费用预估。",
            )}
          </Empty>
        </Panel>
      )}
    </Screen>
  );
}
