// A metric's tables, drawn as their descriptions say.

import { isPaper } from "../edition";
import { type Column, type Interval, isList, type Table } from "../report";
import { amount, isFraction, range, say, sentences, t, unknown } from "../words";
import { columnLabel, isText, numberIn, tableTitle, textOf } from "./cells";
import { Ask, cellInquiry, type Study } from "./evidence";
import { Grid, type Paging, usePaging } from "./grid";
import { Bar, classes, Link, present, type Section } from "./parts";
import { type ComponentChildren, Fragment, h } from "preact";

type Row = unknown[];

interface OfTable {
  study: Study;
  table: Table;
}

interface OfRow extends OfTable {
  row: Row;
  index: number;
}

const heatLevels = 5;
const mostListedOnPaper = 200;

const valueIn = (table: Table, row: Row, column: Column) => row[table.columns.indexOf(column)];
const withRole = ({ columns }: Table, role: Column["role"]) =>
  columns.filter(
    (column) => (column.role ?? "cell") === role && !(isPaper && column.id === "output_id"),
  );

/** The columns that get cells of their own. One that is empty in every row does not. */
const cellColumns = (table: Table) =>
  withRole(table, "cell").filter(
    (column, at) => at === 0 || table.rows.some((row) => valueIn(table, row, column) !== ""),
  );

function labelOf(study: Study, column: Column): string {
  const platform = /^platform:(.*)$/s.exec(column.id)?.[1];
  return platform === undefined ? columnLabel(column) : study.platformName(platform);
}

function wordsFor(value: unknown, column: Column): string {
  if (value == null) return unknown;
  if (typeof value !== "number" || isText(column)) return textOf(value);
  const choice = column.choices?.[value];
  return choice ? say(choice) : amount(value, column.unit);
}

const hostOf = (url: string) => /^https?:\/\/([^/?#]+)/i.exec(url)?.[1] ?? url;

/** The two columns after a number may hold the ends of its interval. */
function intervalOf({ columns }: Table, row: Row, column: Column): Interval | undefined {
  const at = columns.indexOf(column);
  const [low, high] = [numberIn(row[at + 1]), numberIn(row[at + 2])];
  return columns[at + 1]?.role === "low" && low !== null && high !== null ? [low, high] : undefined;
}

function Value(props: OfRow & { column: Column; hasBar?: boolean }) {
  const { study, table, row, index, column, hasBar } = props;
  const value = valueIn(table, row, column);
  if (column.unit === "link" && typeof value === "string")
    return <Link url={value}>{table.form === "cards" ? hostOf(value) : value}</Link>;
  const words =
    column.id === "platform" && typeof value === "string"
      ? study.platformName(value)
      : wordsFor(value, column);
  const interval = intervalOf(table, row, column);
  return (
    <Ask study={study} inquiry={cellInquiry(study, table, row, index, column)}>
      {hasBar && <Bar values={[numberIn(value) ?? 0]} />}
      <span>{words}</span>
      {interval && <small class="interval">{range(interval, column.unit ?? "number")}</small>}
    </Ask>
  );
}

/** A row's first cell, with its place, link, badges and small print. */
function RowHeading(props: OfRow & { column: Column }) {
  const { table, row, index } = props;
  const texts = (role: Column["role"]) =>
    withRole(table, role).map((column) => wordsFor(valueIn(table, row, column) ?? "", column));
  const [address] = texts("address");
  const captions = present([
    ...texts("caption"),
    address === "" && t("no address given", "未提供网址"),
  ]);
  return (
    <th class="text">
      {table.places && <span class="place">{table.places[index]}</span>}
      {address ? (
        <Link url={address}>{textOf(row[0] ?? "") || address}</Link>
      ) : (
        <Value {...props} />
      )}
      {present(texts("badge")).map((words) => (
        <span class="badge">{words}</span>
      ))}
      {captions.length > 0 && <small>{captions.join(" · ")}</small>}
    </th>
  );
}

function pagingOf({ study: { fetchRows }, table }: OfTable): Paging<Row> {
  return {
    leftOut: table.rows_left_out,
    fetchFrom: fetchRows && ((offset) => fetchRows<Row>(table.id, offset)),
    pinned: (_, index) => table.own_rows?.includes(index) ?? false,
  };
}

const isDay = (value: unknown) => typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value);

function cellClass({ form }: Table, column: Column, value: unknown, hasBar: boolean) {
  if (isText(column)) return classes("text", isDay(value) && "day");
  if (form === "heat" && typeof value === "number") return `heat-${Math.ceil(value * heatLevels)}`;
  return classes(hasBar && "wide", !value && "zero");
}

/** The forms `bars`, `heat` and `stacked`, and a table with no form. */
function Rows(props: OfTable) {
  const { study, table } = props;
  const columns = cellColumns(table);
  const fractions = columns.filter(({ unit }) => isFraction(unit));
  const barred = table.form === "bars" ? fractions[0] : undefined;
  const rowEnd = study.rowEnd?.(table);
  const cells = (row: Row, index: number) => [
    columns.map((column, at) => {
      const own = { ...props, row, index, column };
      if (at === 0 && isText(column)) return <RowHeading {...own} />;
      const hasBar = column === barred;
      return (
        <td class={cellClass(table, column, valueIn(table, row, column), hasBar)}>
          <Value {...own} hasBar={hasBar} />
        </td>
      );
    }),
    table.form === "stacked" && (
      <td class="wide">
        <Bar
          kind="stacked"
          values={fractions.map((each) => numberIn(valueIn(table, row, each)) ?? 0)}
        />
      </td>
    ),
    rowEnd && <td>{rowEnd(row)}</td>,
  ];
  const headings = [
    ...columns.map((each) => ({
      label: labelOf(study, each),
      isText: isText(each) || each === barred,
    })),
    ...present([table.form === "stacked", rowEnd !== undefined]).map(() => ({ label: "" })),
  ];
  return (
    <>
      <Grid
        {...pagingOf(props)}
        class={table.form}
        headings={headings}
        rows={table.rows}
        cells={cells}
      />
      {table.form === "heat" && (
        <p class="legend">
          0%
          {Array.from({ length: heatLevels + 1 }, (_, level) => (
            <i class={`heat-${level}`} />
          ))}
          100%
        </p>
      )}
    </>
  );
}

/** A row's first cell is its heading, and its `quote` a paragraph. */
function Card(props: OfRow) {
  const { study, table, row } = props;
  const [heading, ...rest] = withRole(table, "cell");
  const filled = rest.filter((column) => textOf(valueIn(table, row, column) ?? "") !== "");
  const quote = filled.find(({ id }) => id === "quote");
  const value = (column: Column): ComponentChildren => <Value {...props} column={column} />;
  return (
    <article class="entry">
      <h4>{heading && value(heading)}</h4>
      {quote && <blockquote>{value(quote)}</blockquote>}
      <dl>
        {filled
          .filter((column) => column !== quote)
          .map((column) => (
            <div>
              <dt>{labelOf(study, column)}</dt>
              <dd>{value(column)}</dd>
            </div>
          ))}
      </dl>
      {study.rowEnd?.(table)?.(row)}
    </article>
  );
}

function Cards(props: OfTable) {
  const listed = isPaper ? mostListedOnPaper : 20;
  const first = isList(props.study.metric) ? listed : 5;
  const [shown, line] = usePaging(props.table.rows, { ...pagingOf(props), first });
  if (shown.length === 0) return <p class="empty">{t("None.", "无。")}</p>;
  return (
    <div>
      {shown.map(([row, index]) => (
        <Card key={index} {...props} row={row} index={index} />
      ))}
      {line}
    </div>
  );
}

/** Nothing for a table that has no rows, or only details beside its headings. */
export function tableSection(study: Study, table: Table): Section | false {
  const { id, heading, note, form, columns, rows } = table;
  const hasOnlyDetails =
    columns.length > 1 && withRole(table, "detail").length === columns.length - 1;
  if (hasOnlyDetails || (rows.length === 0 && form !== "cards")) return false;
  const isOverAll =
    study.metric.lead !== null && !table.question_type && columns.some(({ evidence }) => evidence);
  const Form = form === "cards" ? Cards : Rows;
  return {
    id,
    title: heading ? say(heading) : tableTitle(table),
    note: sentences(
      note !== undefined && say(note),
      isOverAll && t("All questions.", "全部问题。"),
    ),
    body: <Form study={study} table={table} />,
  };
}
