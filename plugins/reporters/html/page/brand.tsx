// The brand metric's own forms.

import { among, basis, gist } from "./brand-gist";
import { memberTable } from "./brand-members";
import type { Table } from "./data";
import { brandReading, memberTables } from "@sounding/brands";
import { columnLabel, numberIn, textOf } from "@sounding/cells";
import { type Child, h } from "@sounding/dom";
import { Ask, type Inquiry } from "./drawer";
import { dimensionReading, onPlatform } from "./evidence";
import { groupSection, headline, leadScopes, platformSection, questionSection } from "./figures";
import type { Measured } from "./figures";
import { Bar, block, Grid, percent, type Section } from "./parts";
import { answerScope, platformOf, tablePart } from "./tables";
import { trendSection } from "./trend";
import { amount, sentences, stanceName, t } from "@sounding/words";

type Row = unknown[];

const stances = ["recommended_rate", "warned_rate"];
const specialTables = [
  "brands",
  "brands_by_platform",
  "dimensions",
  "doubtful",
  "spellings",
  ...memberTables,
];

const tableOf = ({ metric }: Measured, id: string) => metric.tables.find((each) => each.id === id);
const isTarget = (study: Measured) => (row: Row) => row[0] === study.target;

function aboutBrand(study: Measured, brand: string, figure: string, what: string): Inquiry {
  const reading = brandReading(study.metric, figure, brand);
  return { study, brand, title: `${brand} · ${what}`, scopes: leadScopes(study), ...reading };
}

function ranking(study: Measured, table: Table): Section {
  const columns = table.columns.filter(({ id }) => !stances.includes(id));
  // The brand whose product the target is takes no place.
  const ranked = table.rows.filter(
    (row) => !study.metric.traits.not_rivals?.includes(textOf(row[0])),
  );
  const cells = (row: Row) => {
    const brand = textOf(row[0]);
    const place = ranked.findIndex((other) => other[1] === row[1]) + 1;
    return [
      <th class="text">
        <span class="place">{row[1] && ranked.includes(row) ? place : ""}</span>
        <span>{brand}</span>
      </th>,
      columns.slice(1).map((column, at) => {
        const value = numberIn(row[at + 1]);
        const what = `${columnLabel(column)} ${amount(value, column.unit)}`;
        return (
          <td class={at === 0 && "wide"}>
            <Ask about={() => aboutBrand(study, brand, column.id, what)}>
              {at === 0 && <Bar value={value ?? 0} />}
              <span>{amount(value, column.unit)}</span>
            </Ask>
          </td>
        );
      }),
    ];
  };
  return {
    id: "brands",
    title: t("Brand ranking", "品牌排行"),
    note: sentences(
      t(`Ranked by inclusion rate ${among(study)}.`, `${among(study)}按被引用率排序。`),
      basis(study),
    ),
    body: (
      <Grid
        headings={columns.map((column, at) => ({ label: columnLabel(column), isText: at < 2 }))}
        rows={table.rows}
        cells={cells}
        leftOut={table.rows_left_out}
        pinned={isTarget(study)}
      />
    ),
  };
}

/** A table of rates whose first column names the row. */
function heatMap(
  table: Table,
  about: (name: string, value: string) => Inquiry,
  pinned?: (row: Row) => boolean,
): Child {
  const cells = (row: Row) => [
    <th class="text">{textOf(row[0])}</th>,
    table.columns.slice(1).map((column, at) => {
      const value = numberIn(row[at + 1]);
      const platform = platformOf(column);
      const scopes = platform === null ? [] : [onPlatform(platform)];
      const inquiry = () => {
        const ofRow = about(textOf(row[0]), amount(value, "rate"));
        return { ...ofRow, scopes: [...ofRow.scopes, ...scopes] };
      };
      return (
        <td class={value === null ? "none" : `heat-${Math.ceil(value * 5)}`}>
          <Ask about={inquiry}>{amount(value, "rate")}</Ask>
        </td>
      );
    }),
  ];
  return [
    <Grid
      class="heat"
      headings={table.columns.map((column, at) => ({ label: columnLabel(column), isText: !at }))}
      rows={table.rows}
      cells={cells}
      leftOut={table.rows_left_out}
      pinned={pinned}
    />,
    <p class="legend">
      0%
      {[0, 1, 2, 3, 4, 5].map((level) => (
        <i class={`heat-${level}`} />
      ))}
      100%
    </p>,
  ];
}

function platformMap(study: Measured, table: Table): Section {
  const about = (brand: string, value: string) =>
    aboutBrand(study, brand, "inclusion_rate", t(`Inclusion Rate ${value}`, `被引用率 ${value}`));
  return {
    id: "heat",
    title: t("Brands by platform", "品牌 × 平台"),
    note: sentences(
      t(
        "The share of each platform's answers that name a brand.",
        "各平台的回答中，提及该品牌的比例。",
      ),
      basis(study),
    ),
    body: heatMap(table, about, isTarget(study)),
  };
}

function dimensions(study: Measured, table: Table): Section {
  const target = study.target;
  const about = (name: string, value: string) => ({
    study,
    title: `${name} ${value}`,
    scopes: leadScopes(study),
    ...dimensionReading(study.metric, name),
  });
  const bars = (row: Row) => [
    <th class="text">{textOf(row[0])}</th>,
    <td class="wide">
      <Ask about={() => about(textOf(row[0]), amount(numberIn(row[1]), "rate"))}>
        <Bar value={numberIn(row[1]) ?? 0} />
        <span>{amount(numberIn(row[1]), "rate")}</span>
      </Ask>
    </td>,
  ];
  const headings = [t("Dimension", "维度"), t("Answers that say it", "谈到的比例")];
  return {
    id: "dimensions",
    title: t("Dimensions", "关键维度"),
    note: sentences(
      t(
        `Of the answers naming ${target}, the share that say each thing of it.`,
        `在提及${target}的回答中，谈到它这一方面的比例。`,
      ),
      basis(study),
    ),
    body:
      table.columns.length > 3 ? (
        heatMap(table, about)
      ) : (
        <Grid
          class="dimensions"
          headings={headings.map((label) => ({ label, isText: true }))}
          rows={table.rows}
          cells={bars}
        />
      ),
  };
}

function stance(study: Measured, table: Table): Section | false {
  const places = stances.map((id) => table.columns.findIndex((column) => column.id === id));
  const rows = table.rows.filter((row) => places.every((at) => numberIn(row[at]) !== null));
  const labels = ["recommended", "warned_against"].map(stanceName);
  const cells = (row: Row) => {
    const rates = places.map((at) => numberIn(row[at]) ?? 0);
    return [
      <th class="text">{textOf(row[0])}</th>,
      <td class="wide">
        <span class="bar stance">
          {rates.map((rate) => (
            <i style={{ width: percent(rate) }} />
          ))}
        </span>
      </td>,
      stances.map((id, at) => {
        const value = amount(rates[at], "rate");
        const about = () => aboutBrand(study, textOf(row[0]), id, `${labels[at] ?? ""} ${value}`);
        return (
          <td class={at === 0 ? "good" : "bad"}>
            <Ask about={about}>{value}</Ask>
          </td>
        );
      }),
    ];
  };
  const headings = [
    { label: t("Brand", "品牌"), isText: true },
    ...["", ...labels].map((label) => ({ label })),
  ];
  return (
    rows.length > 0 && {
      id: "stance",
      title: t("Stance", "推荐态度"),
      note: sentences(
        t(
          "As a model judged it, over the answers naming a brand with a known stance. Grey is only named.",
          "由模型判断，只计提及该品牌且态度已知的回答。灰色部分为仅提及。",
        ),
        basis(study),
      ),
      body: <Grid headings={headings} rows={rows} cells={cells} pinned={isTarget(study)} />,
    }
  );
}

function doubts(study: Measured, table: Table): Child {
  const cells = ([brand, context, counted, platform, id]: Row) => {
    const title = t("Doubtful hit", "存疑的匹配");
    const about = () => ({
      study,
      title,
      brand: textOf(brand),
      showsDoubts: true,
      scopes: [answerScope(textOf(id))],
    });
    return [
      <th class="text">{textOf(brand)}</th>,
      <td class="text">
        <Ask about={about}>{textOf(context)}</Ask>
      </td>,
      <td class="text">{textOf(platform)}</td>,
      <td>
        <span class={counted ? "badge counted" : "badge"}>
          {counted ? t("Counted", "已计入") : t("Not counted", "未计入")}
        </span>
      </td>,
    ];
  };
  const headings = [t("Brand", "品牌"), t("Context", "上下文"), t("Platform", "平台")];
  return (
    <Grid
      headings={[
        ...headings.map((label) => ({ label, isText: true })),
        { label: t("Result", "处理") },
      ]}
      rows={table.rows}
      cells={cells}
      first={8}
    />
  );
}

/** How the matching can be checked. */
export function matchingSection(study: Measured): Section | false {
  const [doubtful, spellings] = [tableOf(study, "doubtful"), tableOf(study, "spellings")];
  if (!doubtful && !spellings) return false;
  return {
    id: "doubtful",
    title: doubtful ? t("Doubtful hits", "存疑匹配") : t("Spellings", "品牌写法"),
    note:
      doubtful &&
      t(
        "These words may or may not mean the brand. They are listed so that you can check them.",
        "以下词语可能指品牌，也可能另有所指，列出以便核对。",
      ),
    body: [doubtful && doubts(study, doubtful), spellings && block(tablePart(study, spellings))],
  };
}

export function brandSections(study: Measured): (Section | false | undefined)[] {
  const brands = tableOf(study, "brands");
  const byPlatform = tableOf(study, "brands_by_platform");
  const said = tableOf(study, "dimensions");
  return [
    { id: "overview", title: t("Overview", "概览"), body: [gist(study), headline(study)] },
    trendSection(study),
    byPlatform && byPlatform.columns.length > 2 && platformMap(study, byPlatform),
    platformSection(study),
    brands && brands.rows.length > 1 && ranking(study, brands),
    ...memberTables
      .map((id) => tableOf(study, id))
      .map((table) => table && memberTable(study, table)),
    brands && stance(study, brands),
    said && dimensions(study, said),
    groupSection(study),
    questionSection(study),
    ...study.metric.tables
      .filter(({ id }) => !specialTables.includes(id))
      .map((table) => tablePart(study, table)),
  ];
}
