// The brand metric's tables of other brands and of products.

import { basis } from "./brand-gist";
import type { Column, Table } from "./data";
import { namesInRow, rowReading } from "@sounding/brands";
import { columnLabel, isText, numberIn, textOf } from "@sounding/cells";
import { h } from "@sounding/dom";
import { Ask } from "./drawer";
import { leadScopes, type Measured } from "./figures";
import { Bar, Grid, type Section } from "./parts";
import { tableTitle } from "./tables";
import { amount, sentences, t } from "@sounding/words";

export function memberTable(study: Measured, table: Table): Section {
  const isOfProducts = table.id === "products";
  const hasBar = ({ id }: Column) => id === "inclusion_rate";
  const shown = [...table.columns.entries()].filter(([at]) =>
    table.rows.some((row) => row[at] !== ""),
  );
  const cell = (row: unknown[], column: Column, at: number) => {
    if (at === 0) return <th class="text">{textOf(row[at])}</th>;
    if (isText(column)) return <td class="text">{textOf(row[at])}</td>;
    const value = numberIn(row[at]);
    const about = () => ({
      study,
      title: `${textOf(row[0])} · ${columnLabel(column)} ${amount(value, column.unit)}`,
      scopes: leadScopes(study),
      ...(isOfProducts ? { brand: textOf(row[1]) } : { others: namesInRow(table, row) }),
      ...rowReading(study.metric, table, row, column.id),
    });
    return (
      <td class={hasBar(column) && "wide"}>
        <Ask about={about}>
          {hasBar(column) && <Bar value={value ?? 0} />}
          <span>{amount(value, column.unit)}</span>
        </Ask>
      </td>
    );
  };
  const how = isOfProducts
    ? t("A product's mention also counts for its brand.", "提及产品也计为提及其所属品牌。")
    : t(
        "Found by how the answers are laid out and worded, so some may be missed or wrong.",
        "根据回答的结构和措辞自动识别，可能有遗漏或误判。",
      );
  return {
    id: table.id,
    title: isOfProducts ? t("Products", "产品") : t("Other brands", "其他品牌"),
    note: sentences(!isOfProducts && tableTitle(table) + t(".", "。"), how, basis(study)),
    body: (
      <Grid
        headings={shown.map(([, column]) => ({
          label: columnLabel(column),
          isText: isText(column) || hasBar(column),
        }))}
        rows={table.rows}
        cells={(row) => shown.map(([at, column]) => cell(row, column, at))}
        leftOut={table.rows_left_out}
      />
    ),
  };
}
