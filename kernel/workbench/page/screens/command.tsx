// Any plugin's command: a form from its schema, its dialogue, and its result.

import { amount, ApiError, Banner, Button, type Command, confirm, Dialog } from "sounding";
import { type Estimated, Facts, follow, Fragment, h, href, isGoing, type Job } from "sounding";
import { LinkButton, messageOf, money, post, ProgressView, type Rejudged } from "sounding";
import { SchemaForm, stop, t, tell, Text, useSignal, useState, type Values } from "sounding";
import type { Watch } from "sounding";

type Part = string | { rows: string[][]; right?: number[] };

export interface Result {
  text?: Part | Part[];
  failed?: boolean;
  run?: { run_id: string };
  rejudge?: Rejudged;
  removal?: { state: string; question: string };
}

function agreesToPay(title: string, estimate: Estimated): Promise<boolean> {
  const body = (
    <div class="estimate">
      <p>
        {t(
          "The same records are judged again, as a new run. No platform is asked; the judge's model is.",
          "将对同一批原文重新评判，生成一次新的运行。不会再向平台提问，但调用评判模型会产生费用。",
        )}
      </p>
      <Facts
        facts={[
          [t("Calls", "调用次数"), amount(estimate.calls)],
          [t("Likely cost", "预计费用"), money(estimate.estimated_cost_rmb)],
          [t("At worst", "最坏情况"), money(estimate.worst_cost_rmb)],
        ]}
      />
    </div>
  );
  return confirm(title, body, t("Start", "开始"));
}

/** Gives nothing if the command would delete, or rejudge at a cost, and the user declines. */
export async function giveCommand(
  title: string,
  request: { command: string; arguments: Values },
  watchOf: (isPaid: boolean) => Watch,
): Promise<Result | undefined> {
  const give = async (confirmed: boolean) =>
    follow(await post<Job<Result>>("commands", { ...request, confirmed }), watchOf(confirmed));
  const result = await give(false);
  if (result.removal?.state === "needs_confirmation") {
    const agrees = await confirm(title, <p>{result.removal.question}</p>, t("Delete", "删除"));
    return agrees ? give(true) : undefined;
  }
  const estimate = result.rejudge?.estimate;
  if (!estimate) return result;
  return (await agreesToPay(title, estimate)) ? give(true) : undefined;
}

function Said({ message }: { message: Result }) {
  const part = (each: Part) =>
    typeof each === "string" ? (
      <p>{each}</p>
    ) : (
      <div class="scroll">
        <table>
          <tbody>
            {each.rows.map((row) => (
              <tr>
                {row.map((cell, at) => (
                  <td class={each.right?.includes(at) ? undefined : "text"}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    );
  return (
    <div class="said">{[message.text ?? JSON.stringify(message, null, 2)].flat().map(part)}</div>
  );
}

function Reply({ job }: { job: Job }) {
  const [line, setLine] = useState("");
  return (
    <div class="filters">
      <Text label={t("Reply", "回复")} value={line} set={setLine} />
      <Button action={() => tell(job, line).then(() => setLine(""))}>{t("Send", "发送")}</Button>
    </div>
  );
}

export function CommandDialog({ command, close }: { command: Command; close: () => void }) {
  const signal = useSignal();
  const [values, setValues] = useState<Values>({});
  const [job, setJob] = useState<Job>();
  const [said, setSaid] = useState<Result[]>([]);
  const [outcome, setOutcome] = useState<{ result?: Result; error?: unknown }>({});
  const title = command.title ?? command.name;
  const onChange = (latest: Job) => {
    setJob(latest);
    setSaid((earlier) => [...earlier, ...(latest.said ?? [])]);
  };
  const give = async () => {
    setSaid([]);
    setOutcome({});
    const request = { command: command.name, arguments: values };
    setOutcome(
      await giveCommand(title, request, () => ({ onChange, signal })).then(
        (result) => ({ result }),
        (error: unknown) => ({ error }),
      ),
    );
  };
  const { result, error } = outcome;
  const going = job && isGoing(job) ? job : undefined;
  const problem = error instanceof ApiError ? error.problem : undefined;
  const isAtField = (problem?.field?.split("/")[1] ?? "") in (command.arguments.properties ?? {});
  // A dialogue that nobody hears would hold its window open for ever.
  const leave = () => {
    if (going && command.has_dialogue) void stop(going, 0);
    close();
  };
  return (
    <Dialog title={title} note={command.summary} shape="drawer" onClose={leave}>
      <div class="form">
        <SchemaForm schema={command.arguments} values={values} set={setValues} problem={problem} />
        <div class="actions">
          <Button kind="primary" icon="play" action={give}>
            {t("Run", "运行")}
          </Button>
          {going && (
            <Button kind="danger" icon="stop" action={() => stop(going, 0)}>
              {t("Stop", "停止")}
            </Button>
          )}
        </div>
        {said.map((message) => (
          <Said message={message} />
        ))}
        {going?.progress && <ProgressView progress={going.progress} />}
        {going && command.has_dialogue && <Reply job={going} />}
        {error !== undefined && !isAtField && <Banner tone="bad">{messageOf(error)}</Banner>}
        {result && (
          <>
            {result.failed && (
              <Banner tone="bad">{t("The command failed.", "命令执行失败。")}</Banner>
            )}
            <Said message={result} />
            {result.run && (
              <LinkButton href={href(`runs/${result.run.run_id}`)}>
                {t("Open its run", "查看本次运行")}
              </LinkButton>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}
