// The tables of plugins/common/citing, whether a metric or this reporter made them.

import type { Column, Report, Source, Table } from "./data";
import { columnLabel, isText, numberIn, textOf } from "@sounding/cells";
import { h } from "@sounding/dom";
import { Ask, type Inquiry } from "./drawer";
import { onPlatform, studyOf } from "./evidence";
import { mentionsOf, rivalsOf } from "@sounding/brands";
import type { Study, Test } from "./evidence";
import { Bar, block, Grid, link, notices, type Section } from "./parts";
import { tableTitle } from "./tables";
import { amount, t, unknown } from "@sounding/words";

type Row = Record<string, unknown>;

const rowsOf = ({ columns, rows }: Table): Row[] =>
  rows.map((row) => Object.fromEntries(columns.map(({ id }, at) => [id, row[at]])));

function testFor(
  table: Table,
  measure: string,
  is: (source: Source) => boolean,
  target: string,
): Test {
  const cites: Test = ({ sources }) => sources.some((source) => source.cited && is(source));
  const retrieves: Test = (answer) => answer.sources.some(is) && !cites(answer);
  const namesTarget: Test = (answer) =>
    mentionsOf(answer.verdict).some(({ name }) => name === target);
  switch (measure) {
    case "cited_rate":
      return (answer) => cites(answer) && answer.citations?.in_share[table.id] === true;
    case "only_retrieved":
      return (answer) => retrieves(answer) && answer.citations?.is_known === true;
    case "maybe_cited":
      return (answer) => retrieves(answer) && answer.citations?.is_known === false;
    case "with_target":
      return (answer) => cites(answer) && namesTarget(answer);
    case "without_target":
      return (answer) =>
        cites(answer) && rivalsOf(answer.verdict).length > 0 && !namesTarget(answer);
    default:
      return cites;
  }
}

function sourceTable(study: Study, table: Table): Section {
  const rows = rowsOf(table);
  const hasPlatforms = study.report.run.platforms.length > 1;
  const columns = table.columns.filter((column) => {
    const { id } = column;
    if (id.includes(":")) return hasPlatforms && id.startsWith("cited:");
    if (id === "only_retrieved" || id === "maybe_cited") return rows.some((row) => row[id]);
    return !isText(column) || id === "competitors";
  });
  const about = (row: Row, column: Column): Inquiry => {
    const [measure = "", platform] = column.id.split(/:(.*)/s);
    const source = (each: Source) =>
      "page" in row ? each.page === row.page : each.domain === row.domain;
    return {
      study,
      source,
      title: `${textOf(row.title || row.page || row.domain)} · ${columnLabel(column)}`,
      scopes: platform === undefined ? [] : [onPlatform(platform)],
      among: testFor(table, measure, source, study.target),
    };
  };
  const cells = (row: Row) => {
    const owner = row.owner ? textOf(row.owner) : "";
    const badge = owner && (
      <span class={owner === study.target ? "badge own" : "badge"}>{owner}</span>
    );
    return [
      <td class="text source">
        {"url" in row ? link(textOf(row.url), textOf(row.title || row.url)) : textOf(row.domain)}
        {badge}
        {"url" in row && (
          <small>
            {row.url === ""
              ? `${textOf(row.domain)} · ${t("no address given", "未提供网址")}`
              : textOf(row.page)}
          </small>
        )}
      </td>,
      columns.map((column) => {
        if (isText(column)) return <td class="text">{textOf(row[column.id])}</td>;
        const value = numberIn(row[column.id]);
        if (value === null) return <td class="zero">{unknown}</td>;
        const hasBar = column.id === "cited_rate" && table.id === "domains";
        return (
          <td class={hasBar ? "wide" : value === 0 && "zero"}>
            <Ask about={() => about(row, column)}>
              {hasBar && <Bar value={value} />}
              <span>{amount(value, column.unit)}</span>
            </Ask>
          </td>
        );
      }),
    ];
  };
  const headings = [
    { label: table.id === "domains" ? t("Domain", "域名") : t("Page", "页面"), isText: true },
    ...columns.map((column) => ({ label: columnLabel(column), isText: isText(column) })),
  ];
  return {
    id: table.id,
    title: tableTitle(table),
    note: study.metric?.lead == null ? "" : t("All questions.", "全部问题。"),
    body: (
      <Grid
        headings={headings}
        rows={rows}
        cells={cells}
        first={table.id === "watch_urls" ? 30 : 8}
        leftOut={table.rows_left_out}
      />
    ),
  };
}

export function sourceParts(study: Study, tables: Table[]): Section[] {
  return tables.filter(({ rows }) => rows.length > 0).map((table) => sourceTable(study, table));
}

/** For a run with no metric that counts its sources. */
export function sourceSection(report: Report): Section | false {
  const { sources, metrics, judges } = report.run;
  const study = studyOf(report, metrics.find(({ judge }) => judge === judges[0]?.id) ?? null);
  if (!sources) return false;
  const parts = sourceParts(study, sources.tables);
  return (
    parts.length + sources.notices.length > 0 && {
      id: "sources",
      title: t("Sources", "信息来源"),
      note: t("The sites and pages that the answers rest on.", "AI 回答所依据的网站和页面。"),
      body: [parts.map(block), notices(sources.notices)],
    }
  );
}
