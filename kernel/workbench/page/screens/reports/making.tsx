// The dialog in which an analyst makes a report to send.

import { monthName } from "./kept";
import { amount, Banner, type Brief, Button, type Choice, Dialog, Empty, Field } from "sounding";
import { follow, Fragment, get, h, type Job, Lines, Loaded, messageOf, post } from "sounding";
import { present, refresh, Segments, Select, Spinner, t, Text, toast, Toggles } from "sounding";
import { moment, useAttempt, useData, useSignal, useState, when } from "sounding";

export interface Order {
  run?: string;
  /** Absent for the report of one run, and empty until a month is chosen. */
  month?: string;
  title?: string;
  commentary?: string;
  language?: string;
  formats?: string[];
}

interface Format {
  name: string;
  title: string;
  periods: boolean;
  problem: string | null;
}

interface Month {
  month: string;
  collections: number;
  before: number;
}

type Candidate = Omit<Brief, "sources" | "headline">;

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

async function candidates(run: string | undefined, client: string): Promise<Candidate[]> {
  if (run !== undefined) return [await get<Candidate>(`runs/${run}`)];
  const runs = await get<Candidate[]>("runs", { client, limit: 200 });
  return runs.filter(
    ({ state, summary }) => ["complete", "incomplete"].includes(state) && summary.succeeded > 0,
  );
}

const runWords = (run: Candidate) =>
  present([
    when(run.collected_at ?? run.started_at),
    ...new Set([run.client, run.experiment]),
    run.rejudge_of && t("rejudged", "重新评判"),
    run.state === "incomplete" && t("incomplete", "未完成"),
  ]).join(" · ");

const monthOf = (time: string) => moment(time).day.slice(0, 7);
const isOver = ({ month }: Month) => month < monthOf(new Date().toISOString());

/** Of months that are newest first: the wanted one, or else the last that is over. */
const monthAmong = (months: Month[], wanted: string | undefined) =>
  months.find(({ month }) => month === wanted) ?? months.find(isOver) ?? months[0];

const monthChoice = (each: Month): Choice<string> => [
  each.month,
  monthName(each.month) + (isOver(each) ? "" : t(" (not over yet)", "（尚未结束）")),
];

function MonthField(props: { months: Month[]; month?: Month; set: (month: string) => void }) {
  const { months, month, set } = props;
  if (!month) {
    return (
      <Banner tone="warn">
        {t(
          "A monthly report sets a month beside the month before, and this run's series has no two such months yet. The report of one run also shows the trend.",
          "月报要把一个月与上个月对比，而这次运行所在的系列还没有连续两个月的数据。可以先生成单次报告，其中也有趋势。",
        )}
      </Banner>
    );
  }
  const [own, before] = [amount(month.collections), amount(month.before)];
  const label = t("Month", "月份");
  return (
    <Field
      label={label}
      help={t(
        `It pools ${own} collection(s), beside ${before} of the month before.`,
        `汇总该月的 ${own} 次采集，并与上个月的 ${before} 次对比。`,
      )}
    >
      <Select label={label} value={month.month} set={set} choices={months.map(monthChoice)} />
      {!isOver(month) && (
        <Banner tone="warn">
          {t(
            "This month is not over, so the report has only its collections so far, and says so.",
            "该月尚未结束，月报只包含到目前为止的采集，报告中也会注明。",
          )}
        </Banner>
      )}
    </Field>
  );
}

function WordFields({ order, change }: { order: Order; change: (part: Order) => void }) {
  const [title, commentary] = [t("Title", "标题"), t("Commentary", "点评")];
  return (
    <>
      <Field label={title}>
        <Text
          label={title}
          value={order.title ?? ""}
          set={(value) => change({ title: value })}
          placeholder={t("By default, the client and the date", "留空则使用客户名称和日期")}
        />
      </Field>
      <Field
        label={commentary}
        help={t(
          "Your own words for the client. Markdown works: **bold**, and - for a list.",
          "写给客户的解读和建议。可以使用 Markdown，例如 **加粗**，或以 - 开头的列表。",
        )}
      >
        <Lines
          label={commentary}
          rows={5}
          value={order.commentary ?? ""}
          set={(value) => change({ commentary: value })}
        />
      </Field>
    </>
  );
}

function FormatFields(props: { formats: Format[]; order: Order; change: (part: Order) => void }) {
  const { formats, order, change } = props;
  const [label, language] = [t("Formats", "格式"), t("Language", "语言")];
  const problems = formats.flatMap(({ title, problem }) => (problem ? `${title}: ${problem}` : []));
  return (
    <div class="report-choices">
      <Field label={label} help={problems.join(" ")}>
        <Toggles
          label={label}
          value={order.formats ?? []}
          set={(value) => change({ formats: value })}
          choices={formats.filter(({ problem }) => !problem).map((each) => [each.name, each.title])}
        />
      </Field>
      <Field label={language}>
        <Segments
          label={language}
          value={order.language}
          set={(value) => change({ language: value })}
          choices={[
            ["zh", "中文"],
            ["en", "English"],
          ]}
        />
      </Field>
    </div>
  );
}

/** If the dialog is closed meanwhile, the outcome is still told. */
function useMaking(onDone: () => void) {
  const closed = useSignal();
  const [complaint, attempt] = useAttempt();
  const [isBusy, setBusy] = useState(false);
  const send = async (order: Order) => {
    setBusy(true);
    try {
      await follow(await post<Job>("reports", { ...order, zone }));
      if (!closed.aborted) onDone();
      refresh();
      setTimeout(() => toast(t("The report is ready.", "报告已生成。")));
    } catch (error) {
      if (!closed.aborted) throw error;
      toast(t("The report was not made: ", "报告未能生成：") + messageOf(error), "bad");
    } finally {
      setBusy(false);
    }
  };
  const busy = (
    <Banner action={<Spinner />}>
      {t(
        "Making the report. It goes on if you close this.",
        "正在生成报告，关闭此窗口也不会中断。",
      )}
    </Banner>
  );
  return {
    isBusy,
    news: isBusy ? busy : complaint,
    make: (order: Order, lacking: string | false) => attempt(() => send(order), lacking),
  };
}

function OrderForm(props: { first: Order; runs: Candidate[]; all: Format[]; close: () => void }) {
  const { first, runs, all, close } = props;
  const [order, setOrder] = useState<Order>({
    language: t("en", "zh"),
    formats: all.filter(({ problem }) => !problem).map(({ name }) => name),
    ...first,
    run: runs[0]?.run_id,
  });
  const change = (part: Order) => setOrder({ ...order, ...part });
  const isMonthly = order.month !== undefined;
  const months = useData(
    async () =>
      isMonthly
        ? (await get<Month[]>(`runs/${order.run ?? ""}/months`, { zone })).filter(
            ({ before }) => before > 0,
          )
        : [],
    [order.run, isMonthly],
  );
  const opener = first.run === undefined ? undefined : runs[0];
  const ownMonth = opener && monthOf(opener.collected_at ?? opener.started_at);
  const month = monthAmong(months.value ?? [], order.month === "" ? ownMonth : order.month);
  const offered = all.filter(({ periods }) => periods || !isMonthly);
  const formats = order.formats?.filter((name) => offered.some((each) => each.name === name)) ?? [];
  const { isBusy, news, make } = useMaking(close);
  const lacking = formats.length === 0 && t("Choose a format.", "请至少选择一种格式。");
  const [runLabel, kindLabel] = [t("Run", "运行"), t("Kind of report", "报告类型")];
  return (
    <div class="form">
      <Field label={runLabel}>
        {runs.length === 1 ? (
          <p>{runs.map(runWords)}</p>
        ) : (
          <Select
            label={runLabel}
            value={order.run}
            set={(run) => change({ run })}
            choices={runs.map((run) => [run.run_id, runWords(run)])}
          />
        )}
      </Field>
      <Segments
        label={kindLabel}
        value={isMonthly}
        set={(value) => change({ month: value ? "" : undefined })}
        choices={[
          [false, t("This run", "单次报告")],
          [true, t("A month", "月报")],
        ]}
      />
      {isMonthly && (
        <Loaded data={months}>
          {(list) => (
            <MonthField months={list} month={month} set={(value) => change({ month: value })} />
          )}
        </Loaded>
      )}
      <WordFields order={order} change={change} />
      <FormatFields formats={offered} order={order} change={change} />
      <div class="report-footer">
        {news}
        <div class="actions">
          <Button action={close}>{isBusy ? t("Close", "关闭") : t("Cancel", "取消")}</Button>
          <Button
            kind="primary"
            disabled={isMonthly && !month}
            action={() => make({ ...order, formats, month: month?.month }, lacking)}
          >
            {t("Make it", "生成")}
          </Button>
        </div>
      </div>
    </div>
  );
}

/** With no run in `first`, it offers those of the client, or of all. */
export function MakingDialog(props: { first: Order; client: string; close: () => void }) {
  const { first, client, close } = props;
  const data = useData(
    () => Promise.all([candidates(first.run, client), get<Format[]>("reports/formats")]),
    [],
  );
  const form = ([runs, formats]: [Candidate[], Format[]]) =>
    runs.length === 0 ? (
      <Empty icon="history" title={t("No run to report yet", "还没有可用的运行")}>
        {t("A report is made from a run that has ended.", "运行结束之后，才能用它生成报告。")}
      </Empty>
    ) : formats.length === 0 ? (
      <Empty icon="blocks" title={t("No format to offer", "没有可用的格式")}>
        {t(
          "No installed reporter can write a client's copy.",
          "已安装的报告器都不能生成客户报告。",
        )}
      </Empty>
    ) : (
      <OrderForm first={first} runs={runs} all={formats} close={close} />
    );
  return (
    <Dialog title={t("Make a report to send", "生成客户报告")} onClose={close}>
      <div class="report-making">
        <Loaded data={data}>{form}</Loaded>
      </div>
    </Dialog>
  );
}
