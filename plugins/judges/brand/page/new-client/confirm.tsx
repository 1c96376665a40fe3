// The last step: the person confirms what the trial proposes, sees the cost, and starts the run.

import { type Advice, answersToEach, brandOf, type Draft, type Editing } from "./draft";
import { experimentOf } from "./draft";
import { Cost, Onward } from "./parts";
import { effectiveCount, UnevenWeights, weightsOf } from "./weights";
import { Amount, amount, Banner, Button, Check, type Checked, Facts, Field, go } from "sounding";
import {
  Folded,
  h,
  hasCode,
  href,
  messageOf,
  money,
  Panel,
  post,
  Spinner,
  startRun,
} from "sounding";
import { t, Tags, toast, useAttempt, useData, useEffect, useState } from "sounding";

/** With fewer, no change can be clear. */
const fewestQuestions = 6;

/** The change, in points, that so many answers show as surely as the `needed` ones show 5. */
function pointsShownBy(answers: number, needed: number): number {
  // The formula of docs/reference/statistics.md, solved for the change.
  const zSquared = 2.801585 ** 2;
  const noise = (needed * 0.05 ** 2) / zSquared - 0.05 * 0.95;
  const scale = answers / zSquared + 1;
  return Math.round((100 * (1 + Math.sqrt(1 + 4 * scale * noise))) / (2 * scale));
}

const toggled = (items: string[], item: string, isIn: boolean) =>
  isIn ? [...items, item] : items.filter((each) => each !== item);

function Rivals({ draft, change }: Editing) {
  const { advice, rivals } = draft;
  const label = t("Competitors", "竞品");
  const found = ({ name, answers, example }: Advice["rivals"][number]) => (
    <li key={name}>
      <Check
        label={name}
        value={rivals.includes(name)}
        set={(isIn) => change({ rivals: toggled(rivals, name, isIn) })}
      />
      <small>
        {t(`${answers} of ${advice?.answers ?? 0}`, `${answers} / ${advice?.answers ?? 0} 条`)}
      </small>
      <small>{example}</small>
    </li>
  );
  const note = !advice
    ? t(
        "Enter those that you know. The report lists any others that answers name.",
        "请填写已知的竞品。回答提到的其他品牌，报告中也会列出。",
      )
    : advice.rivals.length === 0
      ? t("No other brand was found in the trial's answers.", "试跑的回答中没有发现其他品牌。")
      : t(
          "The trial's answers named these. A name can be mistaken, so read its example.",
          "试跑的回答提到了这些品牌。识别可能有误，请对照原文勾选。",
        );
  const answers = advice && (
    <a href={href(`runs/${advice.run_id}`)} target="_blank">
      {t("The trial's answers", "查看试跑的回答")}
    </a>
  );
  return (
    <Panel
      id="rivals"
      title={t("Who are the rivals?", "竞品是哪些？")}
      note={note}
      actions={answers}
    >
      <div class="form">
        {!!advice?.rivals.length && <ul class="new-client-rivals">{advice.rivals.map(found)}</ul>}
        <Field label={label}>
          <Tags label={label} value={rivals} set={(names) => change({ rivals: names })} />
        </Field>
      </div>
    </Panel>
  );
}

function Drops({ draft, change, advice }: Editing & { advice: Advice }) {
  const present = (listed: Advice["brandless"]) =>
    listed.filter(({ query }) => draft.questions.some((each) => each.query.trim() === query));
  const [brandless, unknown] = [present(advice.brandless), present(advice.unknown)];
  return (
    <Panel
      id="drops"
      title={t("Which questions are dropped?", "删去哪些问题？")}
      note={
        brandless.length > 0
          ? t(
              "No answer to these named any brand. Those that are ticked are dropped.",
              "这些问题的回答没有提到任何品牌。勾选的问题将被删去。",
            )
          : t("The trial found none to drop.", "试跑没有发现需要删去的问题。")
      }
    >
      <div class="form">
        {brandless.map(({ query }) => (
          <Check
            label={query}
            value={draft.dropped.includes(query)}
            set={(isIn) => change({ dropped: toggled(draft.dropped, query, isIn) })}
          />
        ))}
        {unknown.length > 0 && (
          <Folded
            title={t(
              `${unknown.length} question(s) lack answers, and are kept`,
              `有 ${unknown.length} 个问题的回答不全，无法判断，予以保留`,
            )}
          >
            {unknown.map(({ query }) => (
              <p class="note">{query}</p>
            ))}
          </Folded>
        )}
      </div>
    </Panel>
  );
}

function Size({ draft, checked }: { draft: Draft; checked?: Checked }) {
  const title = t("Are there enough questions?", "问题够不够？");
  const answers = draft.advice?.size?.answers;
  if (answers === undefined) {
    const why = t(
      "That is unknown until a trial has two answers each to five questions that draw brands.",
      "目前未知。要估算，试跑中至少要有五个问题引出品牌，且各得到两条回答。",
    );
    return <Panel id="size" title={title} note={why} />;
  }
  if (!checked) return <Panel id="size" title={title} />;
  const each = answersToEach(draft);
  const weights = weightsOf(draft);
  const [now, effective] = [weights.length, effectiveCount(weights)];
  const worth = Math.round(effective);
  const neededAlike = Math.max(fewestQuestions, answers / each);
  const needed = Math.ceil(neededAlike * (effective > 0 ? now / effective : 1));
  const cost = checked.estimate?.estimated_cost_rmb ?? null;
  const points = pointsShownBy(effective * each, answers);
  return (
    <Panel
      id="size"
      title={title}
      note={t(
        `A rough guide from the trial, for finding a change four times in five, with ${each} answer(s) to each question.${worth < now ? " It takes further questions to weigh as unequally as these." : ""}`,
        `根据试跑粗略估算：每个问题 ${each} 条回答，有八成把握发现变化。${worth < now ? "所需问题数按权重同样悬殊的问题估算。" : ""}`,
      )}
    >
      <Facts
        facts={[
          [
            t("Unbranded questions now", "现有不含品牌名的问题"),
            worth < now
              ? t(`${now}, worth ${worth} of equal weight`, `${now}（加权后相当于 ${worth} 个）`)
              : amount(now),
          ],
          [
            t("The change that they can show", "现在能发现的变化"),
            worth < fewestQuestions || points > 100
              ? t("None", "无")
              : t(`About ${points} points`, `约 ${points} 个百分点`),
          ],
          [t("Questions for a change of 5 points", "发现 5 个百分点所需的问题"), amount(needed)],
          [
            t("What those would cost each run", "届时每次运行的费用"),
            money(cost === null ? null : (cost / checked.questions) * needed),
          ],
        ]}
      />
    </Panel>
  );
}

/** Saves under the brand's name or, if that is taken, with a number after it. */
async function save({ draft, change }: Editing): Promise<string> {
  const document = experimentOf(draft);
  const stem = Array.from(brandOf(draft).replace(/[/\\:*?"<>|]|^\./g, "_"))
    .slice(0, 45)
    .join("");
  await post("clients", { name: document.client });
  for (let { saved } = draft, copy = 1; ; saved = undefined) {
    const name = saved?.name ?? (copy++ === 1 ? stem : `${stem}-${copy - 1}`);
    const based_on = saved && { file: saved.file, version: saved.version };
    try {
      const { file, version } = await post<NonNullable<Draft["saved"]>>("experiments", {
        name,
        document,
        based_on,
      });
      change({ saved: { name, file, version } });
      return file;
    } catch (error) {
      if (!hasCode(error, "exists") && !hasCode(error, "changed")) throw error;
    }
  }
}

/** The server's word on the draft as it is now. It is asked once the typing has paused. */
function useChecked(draft: Draft) {
  const document = experimentOf(draft);
  const latest = JSON.stringify(document);
  const [settled, setSettled] = useState(latest);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(latest), 300);
    return () => clearTimeout(timer);
  }, [latest]);
  const data = useData(() => post<Checked>("experiments/check", { document }), [settled]);
  const isCurrent = settled === latest;
  return {
    checked: isCurrent && data.error === undefined ? data.value : undefined,
    error: isCurrent ? data.error : undefined,
    reload: data.reload,
  };
}

export function ConfirmStep(editing: Editing) {
  const { draft, change, forget } = editing;
  const { checked, error, reload } = useChecked(draft);
  const [complaint, attempt] = useAttempt();
  const run = async () => {
    await startRun({ file: await save(editing) });
    forget();
  };
  const keep = async () => {
    const file = await save(editing);
    toast(t(`Saved as ${file}`, `已保存为 ${file}`));
    go("experiments/edit", { file });
    forget();
  };
  const obstacle = error === undefined ? checked?.obstacle : messageOf(error);
  const repeats = t("Times to ask each question", "每个问题提问次数");
  return (
    <div class="stack">
      <div class="with-aside">
        <div class="stack">
          <Rivals {...editing} />
          {draft.advice && <Drops {...editing} advice={draft.advice} />}
          <UnevenWeights draft={draft} />
          <Size draft={draft} checked={checked} />
        </div>
        <Panel id="estimate" title={t("The first run", "第一次运行")}>
          <div class="form">
            <Field label={repeats}>
              <Amount
                label={repeats}
                value={draft.repeats}
                set={(times) => change({ repeats: times })}
              />
            </Field>
            {checked?.estimate && (
              <Cost
                estimate={checked.estimate}
                questions={checked.questions}
                platforms={draft.platforms}
              />
            )}
            {!checked && error === undefined && <Spinner />}
          </div>
        </Panel>
      </div>
      {obstacle && (
        <Banner
          tone="warn"
          action={<Button action={reload}>{t("Check again", "重新检查")}</Button>}
        >
          {obstacle}
        </Banner>
      )}
      {complaint}
      <Onward {...editing}>
        <Button disabled={!checked} action={() => attempt(keep)}>
          {t("Only save", "仅保存")}
        </Button>
        <Button
          kind="primary"
          icon="play"
          disabled={checked?.obstacle !== null}
          action={() => attempt(run)}
        >
          {t("Save and run", "保存并运行")}
        </Button>
      </Onward>
    </div>
  );
}
