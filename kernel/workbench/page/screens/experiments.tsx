import { ArchiveLink, NothingArchived, showsArchived } from "./archived";
import { Estimate } from "./estimate";
import { Headline } from "./runs";
import { SetupScreen } from "./setup/setup";
import { WorkersCheck } from "./team";
import { Badge, Banner, Button, type Checked, Empty, get, h, href, known } from "sounding";
import { LinkButton, type Listed, Loaded, Panel, collectorName, post, prompt } from "sounding";
import { ArchiveButton, DeleteButton } from "sounding";
import { type Route, Screen, startRun, StateBadge, t, useData, when } from "sounding";
import { ScheduleStatus } from "sounding";

/** A run may cost money, so its estimate comes first. */
async function runAfterAsking(file: string): Promise<void> {
  const checked = await post<Checked>("experiments/check", { file });
  const withWorkers = await prompt(
    t("Run this experiment?", "运行这个实验？"),
    false,
    (value, set) => [
      <Estimate checked={checked} />,
      known.session.shared && <WorkersCheck value={value} set={set} />,
    ],
    t("Start", "开始运行"),
  );
  if (withWorkers !== undefined) await startRun({ file }, withWorkers);
}

function Tile({ listed }: { listed: Listed }) {
  const { file, id = file, client, latest: last, platforms = [], sources = [], problem } = listed;
  const what = { client: client ?? "", experiment: id };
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
          <Badge>{collectorName(name)}</Badge>
        ))}
      </p>
      <ScheduleStatus of={listed} />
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
          <Button icon="play" action={() => runAfterAsking(file)}>
            {t("Run", "运行")}
          </Button>
          <LinkButton kind="quiet" href={href("experiments/edit", { file })}>
            {listed.own ? t("Copy and edit", "复制并编辑") : t("Edit", "编辑")}
          </LinkButton>
          <span class="apart">
            <ArchiveButton what={what} isArchived={listed.archived === true} />
            <DeleteButton what={what} name={id} />
          </span>
        </div>
      )}
    </article>
  );
}

export const ExperimentTiles = ({ experiments }: { experiments: Listed[] }) => (
  <div class="tiles">
    {experiments.map((listed) => (
      <Tile key={listed.file} listed={listed} />
    ))}
  </div>
);

function ExperimentList({ route }: { route: Route }) {
  const archived = showsArchived(route);
  const data = useData(() => get<Listed[]>("experiments", { archived }), [archived]);
  const add = (
    <LinkButton kind="primary" icon="plus" href={href("experiments/new")}>
      {t("New experiment", "新建实验")}
    </LinkButton>
  );
  return (
    <Screen
      title={t("Experiments", "实验")}
      note={t(
        "An experiment asks AI assistants your questions, and measures what they say.",
        "一个实验会向各家 AI 助手提出你的问题，并衡量它们的回答。",
      )}
      actions={[<ArchiveLink route={route} />, !archived && !!data.value?.length && add]}
    >
      <Loaded data={data}>
        {(all) =>
          all.length > 0 ? (
            <ExperimentTiles experiments={all} />
          ) : archived ? (
            <Panel>
              <NothingArchived />
            </Panel>
          ) : (
            <Panel>
              <Empty icon="flask" title={t("No experiment yet", "还没有实验")} action={add}>
                {t(
                  "Say what to look for, paste the questions that customers ask, and choose the platforms. You see the cost before anything is sent.",
                  "填写关注的对象，粘贴顾客常问的问题，再选择平台即可。开始之前会先显示费用预估。",
                )}
              </Empty>
            </Panel>
          )
        }
      </Loaded>
    </Screen>
  );
}

export const ExperimentsScreen = ({ route }: { route: Route }) =>
  route.parts.length > 0 ? <SetupScreen route={route} /> : <ExperimentList route={route} />;
