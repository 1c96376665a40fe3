// One list of leads over all readings and analyses, by person.

import type { AnalysedWork } from "./analyses";
import { NoLeads } from "./navigation";
import { downloadPeople, loadPeople, type People, type Progress } from "./people";
import { progresses, type Selection } from "./people";
import { PersonCard } from "./person-card";
import { ArchivedAnalyses } from "./putting-away";
import { useSettled } from "./settled";
import type { Work } from "./work";
import { amount, Banner, Button, type Choice, Empty, Fragment, h, Loaded, More } from "sounding";
import { Check, Panel, Segments, Select, t, Text, useData, useRef, useState } from "sounding";

const pageSize = 20;

function stateChoices(counts?: People["counts"]): Choice<Progress | undefined>[] {
  const counted = (words: string, count?: number) =>
    count === undefined ? words : `${words} ${amount(count)}`;
  const all = counts && Object.values(counts).reduce((sum, count) => sum + count, 0);
  return [
    [undefined, counted(t("All", "全部"), all)],
    ...progresses.map(([state, words]): Choice<Progress> => [
      state,
      counted(words, counts?.[state]),
    ]),
  ];
}

const Nobody = ({ work, list }: { work: Work; list: People }) =>
  list.runs === 0 && list.archived === 0 ? (
    <NoLeads work={work} />
  ) : (
    <Panel>
      <Empty icon="search" title={t("Nobody here", "没有符合条件的人")} />
    </Panel>
  );

export function AllLeadsStage({ work }: { work: AnalysedWork }) {
  const [client, setClient] = useState(work.analysis && (work.analysis.client ?? ""));
  const [state, setState] = useState<Progress>();
  const [typed, setTyped] = useState("");
  const [archived, setArchived] = useState(false);
  const selection: Selection = { client, state, search: useSettled(typed), archived };
  const key = JSON.stringify(selection);
  const paging = useRef({ key, limit: pageSize });
  if (paging.current.key !== key) paging.current = { key, limit: pageSize };
  const data = useData(
    () => loadPeople(selection, paging.current.limit),
    [key],
    (list) => list.client.refreshing && 1500,
  );
  const more = () => {
    paging.current.limit += Math.min(paging.current.limit, 100);
    data.reload();
  };
  const clients = data.value?.client;
  return (
    <>
      <div class="lead-toolbar people-toolbar">
        <Segments
          label={t("Which state", "按跟进状态筛选")}
          value={state}
          choices={stateChoices(data.value?.counts)}
          set={setState}
        />
        <Text
          type="search"
          label={t("Search the leads", "搜索线索")}
          placeholder={t("Search names, words and notes", "搜索昵称、原文或备注")}
          value={typed}
          set={setTyped}
        />
        {clients && clients.all.length > 1 && (
          <Select
            label={t("Client", "客户")}
            value={clients.name}
            choices={clients.all.map((name) => [name, name || t("No client", "未指定客户")])}
            set={setClient}
          />
        )}
        {(archived || !!data.value?.archived) && (
          <Check label={t("Archived", "已归档")} value={archived} set={setArchived} />
        )}
        <Button icon="download" action={() => downloadPeople(selection)}>
          {t("Download this list", "下载当前列表")}
        </Button>
      </div>
      <ArchivedAnalyses work={work} client={client} />
      <Loaded data={data}>
        {(list) => (
          <>
            {list.runs_left_out > 0 && (
              <Banner tone="warn">
                {t(
                  `The leads of ${list.runs_left_out} older analyses are left out.`,
                  `有 ${list.runs_left_out} 次较早分析的线索未能计入。`,
                )}
              </Banner>
            )}
            {list.total === 0 && <Nobody work={work} list={list} />}
            <div class="records">
              {list.people.map((person) => (
                <PersonCard
                  key={person.person_id}
                  person={person}
                  client={list.client.name}
                  isRefreshing={list.client.refreshing}
                  reload={data.reload}
                />
              ))}
            </div>
            {list.people.length < list.total && <More action={more} />}
          </>
        )}
      </Loaded>
    </>
  );
}
