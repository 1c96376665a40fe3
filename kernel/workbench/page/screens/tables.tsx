// Any metric's tables, drawn from their descriptions.

import { get } from "../api";
import { platformName, wordsFor } from "../names";
import { More, Panel } from "../ui";
import { brandParts, dimensionParts, rowParts, type Scope } from "./evidence";
import { showEvidence, type Study } from "./evidence";
import { rowButtons } from "./row-actions";
import { memberTables } from "@sounding/brands";
import { isText } from "@sounding/cells";
import { type Child, h } from "@sounding/dom";
import { Bar, headed, type Heading, link } from "@sounding/parts";
import type { Column, Table } from "@sounding/report";
import { amount, say, t } from "@sounding/words";

const firstRows = 12;
const laterRows = 100;

/** A table whose later rows come from the server. With no `table`, they are the questions' groups. */
export function LongGrid<T>(props: {
  study: Study;
  table?: string;
  headings: Heading[];
  rows: T[];
  leftOut?: number;
  cells: (row: T) => Child;
  class?: string;
  isOwn?: (row: T) => boolean;
}) {
  const { report, metric } = props.study;
  const draw = (row: T) => <tr class={props.isOwn?.(row) && "own"}>{props.cells(row)}</tr>;
  const body = <tbody>{props.rows.slice(0, firstRows).map(draw)}</tbody>;
  const next = async (): Promise<[Child, boolean]> => {
    const offset = body.childElementCount;
    const query = { metric: metric.id, table: props.table, offset, limit: laterRows };
    const { rows, total } = await get<{ rows: T[]; total: number }>(
      `runs/${report.run_id}/rows`,
      query,
    );
    return [rows.map(draw), offset + rows.length < total];
  };
  return (
    <div>
      {headed(props, body)}
      {props.rows.length + (props.leftOut ?? 0) > firstRows && <More into={body} next={next} />}
    </div>
  );
}

const platformOf = ({ id }: Column) => /^platform:(.*)$/s.exec(id)?.[1];

function labelOf(column: Column): string {
  const platform = platformOf(column);
  return platform === undefined ? say(column.label ?? { en: column.id }) : platformName(platform);
}

/** Shows the records that a number speaks of, going by the ids of its row's columns. */
function inquire(study: Study, table: Table, row: unknown[], column: Column, lead: Scope[]) {
  const { columns } = table;
  const named = (id: string) => {
    const cell = row[columns.findIndex((each) => each.id === id)];
    return typeof cell === "string" ? cell : undefined;
  };
  const [brand, dimension, query, record] = ["brand", "dimension", "question", "output_id"].map(
    named,
  );
  const platform = platformOf(column) ?? named("platform");
  const isBrands = study.metric.type === "brand" && !record && !named("spelling");
  const scopes = [
    ...(isBrands ? lead : []),
    platform && { label: platformName(platform), filter: { platform } },
    query && { label: query, filter: { query } },
    record && { label: record, filter: { output_id: record } },
  ].filter((scope) => typeof scope === "object");
  const figure = platformOf(column) === undefined ? column.id : "inclusion_rate";
  const partsOf = () => {
    if (!isBrands) return undefined;
    if (memberTables.includes(table.id)) return rowParts(study, table, row, figure);
    if (brand) return brandParts(study, figure, brand);
    return dimension ? dimensionParts(dimension) : undefined;
  };
  const value = amount(row[columns.indexOf(column)] as number, column.unit);
  const title = [named("product") ?? brand ?? dimension, labelOf(column), !isText(column) && value]
    .filter(Boolean)
    .join(" ");
  showEvidence(study, title, scopes, record ? [["", {}]] : partsOf());
}

export function tablePanel(study: Study, table: Table, lead: Scope[] = []): Element {
  const { columns } = table;
  // The workbook has the citations of each platform, for which there is no room here.
  const shown = [...columns.entries()].filter(
    ([, { id }]) => !/^((cited|only_retrieved):|page$)/.test(id),
  );
  const leadsToRecords = columns.some(({ id }) =>
    /^(brand|dimension|question|output_id|platform)$/.test(id),
  );
  const hasBar = (at: number) => ["brands", "other_brands"].includes(table.id) && at === 1;
  const isHeatMap = ["brands_by_platform", "dimensions"].includes(table.id);
  const classOf = (value: unknown, column: Column, at: number) => {
    if (isText(column)) return "text";
    if (isHeatMap) return `heat-${typeof value === "number" ? Math.ceil(value * 5) : 0}`;
    return hasBar(at) && "wide";
  };
  const cell = (row: unknown[], column: Column, at: number): Child => {
    const value = row[at];
    if (column.unit === "link" && typeof value === "string")
      return link(value, columns.length > 5 ? t("Open", "打开") : value);
    const isNumber = typeof value === "number" && !isText(column);
    if (!isNumber && column.id !== "output_id") return wordsFor(value);
    if (isNumber && !leadsToRecords) return amount(value, column.unit);
    return (
      <button class="ask" onclick={() => inquire(study, table, row, column, lead)}>
        {isNumber && hasBar(at) && <Bar value={value} />}
        <span>{isNumber ? amount(value, column.unit) : wordsFor(value)}</span>
      </button>
    );
  };
  const buttons = rowButtons(study, table);
  const headings = shown.map(([at, column]) => ({
    label: labelOf(column),
    isText: isText(column) || hasBar(at),
  }));
  return (
    <Panel id={table.id} title={table.title ? say(table.title) : table.id}>
      <LongGrid
        study={study}
        table={table.id}
        class={isHeatMap ? "heat" : undefined}
        headings={buttons ? [...headings, { label: "" }] : headings}
        rows={table.rows}
        leftOut={table.rows_left_out}
        isOwn={(row) => table.id === "brands" && row[0] === study.metric.traits.target_brand}
        cells={(row) => [
          shown.map(([at, column]) => (
            <td class={classOf(row[at], column, at)}>{cell(row, column, at)}</td>
          )),
          buttons && <td>{buttons(row)}</td>,
        ]}
      />
    </Panel>
  );
}
