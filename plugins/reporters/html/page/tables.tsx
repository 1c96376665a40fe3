// Any metric's tables, drawn from their descriptions.

import type { Column, Table } from "./data";
import { matcher, mentionsOf } from "@sounding/brands";
import { columnLabel, isText, textOf } from "@sounding/cells";
import { type Child, h } from "@sounding/dom";
import { Ask } from "./drawer";
import { ofQuestion, onPlatform } from "./evidence";
import type { Scope, Study } from "./evidence";
import { Grid, link, pager, type Section } from "./parts";
import { amount, say, t, unknown } from "@sounding/words";

export const tableTitle = ({ id, title }: Table) => (title ? say(title) : id);
export const platformOf = ({ id }: Column) => /^platform:(.*)$/s.exec(id)?.[1] ?? null;

export const answerScope = (id: string): Scope => ({
  label: id,
  has: ({ output_id }) => output_id === id,
});

/** The answers that a text cell speaks of, going by its column's id. */
function scopeOf(study: Study, column: Column, label: string): Scope {
  if (column.id === "platform") return onPlatform(label);
  if (column.id === "question") return ofQuestion(label);
  if (column.id === "output_id") return answerScope(label);
  if (column.id === "brand") {
    const isBrand = matcher(study.metric, label);
    return { label, has: (answer) => mentionsOf(answer.verdict).some(isBrand) };
  }
  if (column.id === "spelling") {
    return {
      label,
      has: (answer) =>
        mentionsOf(answer.verdict).some(({ spellings }) => spellings?.includes(label)),
    };
  }
  return { label, has: () => true, loose: true };
}

const hostOf = (url: string) => /^https?:\/\/([^/?#]+)/i.exec(url)?.[1] ?? url;

/** The form `cards`: a row's first cell is its heading, and its `quote` a paragraph. */
function cards(
  table: Table,
  cell: (row: unknown[], column: Column, value: unknown) => Child,
): Child {
  if (table.rows.length === 0) return <p class="empty">{t("None.", "无。")}</p>;
  const card = (row: unknown[]) => {
    const [heading, ...rest] = table.columns.map((column, at) => {
      const value = row[at];
      const isLink = column.unit === "link" && typeof value === "string";
      const shown = isLink ? link(value, hostOf(value)) : cell(row, column, value);
      return { column, shown, isEmpty: value == null || textOf(value) === "" };
    });
    const filled = rest.filter(({ isEmpty }) => !isEmpty);
    const quote = filled.find(({ column }) => column.id === "quote");
    return (
      <article class="entry">
        <h4>{heading?.shown}</h4>
        {quote && <blockquote>{quote.shown}</blockquote>}
        <dl>
          {filled
            .filter((part) => part !== quote)
            .map(({ column, shown }) => (
              <div>
                <dt>{columnLabel(column)}</dt>
                <dd>{shown}</dd>
              </div>
            ))}
        </dl>
      </article>
    );
  };
  const list = <div />;
  const leftOut = table.rows_left_out;
  return [list, pager(table.rows, list, card, { first: 20, step: 100, leftOut })];
}

export function tablePart(study: Study, table: Table): Section {
  const { columns } = table;
  const cell = (row: unknown[], column: Column, value: unknown): Child => {
    if (value == null) return unknown;
    if (column.unit === "link") return link(textOf(value));
    if (column.id === "output_id") {
      const scopes = [answerScope(textOf(value))];
      const about = () => ({ study, title: tableTitle(table), scopes });
      return <Ask about={about}>{textOf(value)}</Ask>;
    }
    if (isText(column) || typeof value !== "number") return textOf(value);
    const about = () => {
      const namesRecord = columns.some(({ id }) => id === "output_id");
      const scopes = columns.flatMap((each, at) =>
        isText(each) && (!namesRecord || each.id === "output_id")
          ? [scopeOf(study, each, textOf(row[at] ?? ""))]
          : [],
      );
      const platform = platformOf(column);
      if (platform !== null) scopes.push(onPlatform(platform));
      return { study, title: `${columnLabel(column)} ${amount(value, column.unit)}`, scopes };
    };
    return <Ask about={about}>{amount(value, column.unit)}</Ask>;
  };
  if (table.form === "cards")
    return { id: table.id, title: tableTitle(table), body: cards(table, cell) };
  return {
    id: table.id,
    title: tableTitle(table),
    body: (
      <Grid
        headings={columns.map((column) => ({ label: columnLabel(column), isText: isText(column) }))}
        rows={table.rows}
        cells={(row) =>
          columns.map((each, at) => (
            <td class={isText(each) && "text"}>{cell(row, each, row[at])}</td>
          ))
        }
        leftOut={table.rows_left_out}
      />
    ),
  };
}
