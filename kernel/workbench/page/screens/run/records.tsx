import { type Choice, decisions, Fragment, h, platformName, RecordList, refresh } from "sounding";
import { type Report, Select, statuses, t, Text, useEffect, useState } from "sounding";

type Choosable = "platform" | "status" | "review" | "judge";

/** A run's records, with their filters. */
export function Records({ report, status }: { report: Report; status: string }) {
  const judges = (report.judges ?? []).map(({ id }): Choice<string> => [id, id]);
  const [filter, setFilter] = useState({
    status,
    judge: judges[0]?.[0] ?? "",
    platform: "",
    review: "",
    text: "",
  });
  const [typed, setTyped] = useState("");
  useEffect(() => {
    const typing = setTimeout(() => setFilter((last) => ({ ...last, text: typed.trim() })), 250);
    return () => clearTimeout(typing);
  }, [typed]);
  const choose = (name: Choosable, label: string, choices: Choice<string>[]) => (
    <Select
      label={label}
      value={filter[name]}
      choices={name === "judge" ? choices : [["", label], ...choices]}
      set={(value) => setFilter({ ...filter, [name]: value })}
    />
  );
  const finding = t("Find in the text", "搜索原文");
  return (
    <>
      <div class="filters">
        <Text type="search" label={finding} placeholder={finding} value={typed} set={setTyped} />
        {choose(
          "platform",
          t("All platforms", "全部平台"),
          report.platforms.map(({ name }) => [name, platformName(name)]),
        )}
        {choose("status", t("Any status", "全部状态"), Object.entries(statuses))}
        {judges.length > 0 &&
          choose("review", t("Reviewed or not", "全部复核状态"), [
            ["none", t("Not reviewed", "未复核")],
            ["any", t("Reviewed", "已复核")],
            ...Object.entries(decisions).map(([name, [, words]]): Choice<string> => [name, words]),
          ])}
        {judges.length > 1 && choose("judge", t("Judge", "评判器"), judges)}
      </div>
      <RecordList
        run={report.run_id}
        filter={filter}
        judge={report.judges?.find(({ id }) => id === filter.judge)}
        onReviewed={refresh}
      />
    </>
  );
}
