// From a brand's name to its first run, in five steps.

import { BrandStep } from "./brand";
import { ConfirmStep } from "./confirm";
import { type Editing, useDraft } from "./draft";
import { PlatformsStep } from "./platforms";
import { QuestionsStep } from "./questions";
import { TrialStep } from "./trial";
import { Button, type ComponentType, confirm, h, type Route, Screen, t, useEffect } from "sounding";

export const newClientTitle = t("New client", "新客户");

const stages: [title: string, Step: ComponentType<Editing>][] = [
  [t("Brand", "品牌"), BrandStep],
  [t("Questions", "问题"), QuestionsStep],
  [t("Platforms", "平台"), PlatformsStep],
  [t("Trial", "试跑"), TrialStep],
  [t("Confirm", "确认"), ConfirmStep],
];

function Guide({ client }: { client: string }) {
  const editing = useDraft(client);
  const { draft, change, forget } = editing;
  const [, Step = BrandStep] = stages[draft.step] ?? [];
  useEffect(() => scrollTo(0, 0), [draft.step]);
  const startOver = async () => {
    const title = t("Start over", "重新开始");
    const loss = t("This draft will be discarded.", "当前草稿将被丢弃。");
    if (await confirm(`${title}${t("?", "？")}`, <p>{loss}</p>, title)) forget();
  };
  return (
    <Screen
      title={newClientTitle}
      note={t(
        "From a brand's name to a first report. The draft stays in this tab until you save it.",
        "从一个品牌名到第一份报告。保存之前，草稿会一直留在这个标签页里。",
      )}
      actions={
        draft.drafted && (
          <Button kind="quiet" disabled={draft.trial !== undefined} action={startOver}>
            {t("Start over", "重新开始")}
          </Button>
        )
      }
    >
      <ol class="new-client-steps">
        {stages.map(([title], step) => (
          <li aria-current={step === draft.step ? "step" : undefined}>
            <button
              type="button"
              disabled={step >= draft.step || draft.trial !== undefined}
              onClick={() => change({ step })}
            >
              <i>{step + 1}</i>
              {title}
            </button>
          </li>
        ))}
      </ol>
      <Step {...editing} />
    </Screen>
  );
}

export function NewClientScreen({ route }: { route: Route }) {
  const client = route.query.get("client") ?? "";
  return <Guide key={client} client={client} />;
}
