// The sheets that show the metrics' own tables.
#include "sheets.hpp"

#include <algorithm>

namespace sounding::xlsx {
namespace {

constexpr std::size_t most_bars = 15;

const Grid* table_of(const Metric& metric, std::string_view id) {
  const auto found = std::ranges::find(metric.tables, id, &Grid::id);
  return found == metric.tables.end() ? nullptr : &*found;
}

/// The name, with the metric's id where the run has others of its type.
std::string name_for(std::string name, const Metric& metric, const Report& report) {
  const bool is_alone = std::ranges::count(report.metrics, metric.type, &Metric::type) < 2;
  return is_alone ? name : fmt::format("{} {}", name, metric.id);
}

std::string short_name(const Grid& table, Language say) {
  if (table.id == "domains") return say("Sources", "信源");
  if (table.id == "gaps") return say("Source gaps", "信源缺口");
  if (table.id == "dimensions") return say("Dimensions", "维度");
  if (table.id == "other_brands") return say("Other brands", "其他品牌");
  if (table.id == "products") return say("Products", "产品");
  if (table.id == "derived_names") return say("Derived names", "自动识别的名称");
  if (table.id == "spellings") return say("Spellings", "品牌写法");
  return table.title;
}

TableSheet sheet_for(const Grid& table, const Metric& metric, const Report& report) {
  const Language say = report.language;
  const bool is_bundled = metric.brand || metric.type == "citations";
  TableSheet content{name_for(is_bundled ? short_name(table, say) : table.title, metric, report),
                     table};
  if (!metric.lead) return content;
  const bool is_unbranded =
      metric.brand && (table.id.starts_with("brands") || table.id == "dimensions" ||
                       table.id == "other_brands" || table.id == "products");
  content.notes.emplace_back(
      is_unbranded
          ? say("This table counts only the unbranded questions.", "本表只统计不含品牌名的问题。")
          : say("This table counts all types of question.", "本表统计全部问题，不区分问题类型。"));
  return content;
}

/// 0 where the column has no number.
double greatest_in(const Grid& table, std::size_t place) {
  double greatest = 0;
  for (const Row& row : table.rows) {
    if (const auto* number = std::get_if<double>(&row.at(place)))
      greatest = std::max(greatest, *number);
  }
  return greatest;
}

BarChart top_bars(const char* title, const Sheet& sheet, const Grid& table, const char* column) {
  const std::size_t place = table.place_of(column);
  return {.title = title,
          .header_row = sheet.header_row(),
          .columns = {place},
          .rows = std::min(table.rows.size(), most_bars),
          .longest = greatest_in(table, place)};
}

void add_source_sheet(Workbook& book, const Report& report, const Metric& citations,
                      const Grid& table) {
  const Language say = report.language;
  const bool is_first = &table == citations.tables.data();
  TableSheet content = sheet_for(table, citations, report);
  content.notes.emplace_back(
      say("A domain or page counts once an answer.", "同一域名或页面在一条回答中只计一次。"));
  for (const std::string& notice : citations.notices) {
    if (is_first || notice.starts_with(table.title)) content.notes.push_back(notice);
  }
  content.table.remove(content.table.place_of("page"));
  // A platform's column of dashes stays, to say that it cannot tell.
  remove_empty_columns(content.table, Format::integer);
  content.frozen_columns = is_first ? 1 : 0;
  Sheet sheet = add_table_sheet(book, report, content);
  if (!is_first || table.rows.size() < 2) return;
  if (greatest_in(table, table.place_of("cited_rate")) == 0) return;
  sheet.chart_beside(top_bars(say("Share of answers citing each domain", "各域名被多少回答引用"),
                              sheet, content.table, "cited_rate"));
}

}  // namespace

void add_brands_sheet(Workbook& book, const Report& report, const Metric& metric) {
  const Language say = report.language;
  const Grid* ranking = table_of(metric, "brands");
  const Grid* platforms = table_of(metric, "brands_by_platform");
  if (!metric.brand || ranking == nullptr || platforms == nullptr) return;

  // Both tables list the same brands in the same order.
  TableSheet content = sheet_for(*ranking, metric, report);
  Grid& table = content.table;
  table.columns.insert(table.columns.end(), platforms->columns.begin() + 1,
                       platforms->columns.end());
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    const Row& rates = platforms->rows.at(index);
    table.rows[index].insert(table.rows[index].end(), rates.begin() + 1, rates.end());
  }
  content.name = name_for(say("Brands × platforms", "品牌×平台"), metric, report);
  content.notes.emplace_back(
      say("Shares and ranks are among the rivals in this table, unless a column says All Brands. "
          "The shaded columns are the inclusion rate on each platform.",
          "除标有“全部品牌”的各列外，份额和排名在本表中互为竞品的品牌之间计算。"
          "带色阶的各列是品牌在各平台的被引用率。"));
  content.is_marked = [&](const Row& row) { return row.front() == Value(metric.brand->name); };
  Sheet sheet = add_table_sheet(book, report, content);
  sheet.shade_by_value(ranking->columns.size());
  if (table.rows.size() < 2) return;

  BarChart chart =
      top_bars(say("Inclusion rate by brand", "各品牌被引用率"), sheet, table, "inclusion_rate");
  for (std::size_t index = 0; index < chart.rows; ++index) {
    if (content.is_marked(table.rows[index])) chart.marked_row = index;
  }
  sheet.chart_beside(chart);
}

void add_source_sheets(Workbook& book, const Report& report, const Metric& citations) {
  const bool has_sources = !citations.tables.empty() && !citations.tables.front().rows.empty();
  for (const Grid& table : citations.tables) {
    const bool is_needed = table.id == "domains" || (has_sources && table.id == "gaps");
    if (is_needed || !table.rows.empty()) add_source_sheet(book, report, citations, table);
  }
}

void add_other_tables(Workbook& book, const Report& report, const Metric& metric) {
  if (metric.type == "citations") return;
  for (const Grid& table : metric.tables) {
    if (is_of_a_board(table) || (metric.brand && table.id.starts_with("brands"))) continue;
    TableSheet content = sheet_for(table, metric, report);
    if (metric.brand && table.id == "doubtful") {
      content.notes.emplace_back(report.language(
          "These words may or may not mean the brand. The Evidence sheet has the answers.",
          "这些词可能指品牌，也可能另有所指，供复核。可按回答编号在“回答明细”中查看原文。"));
    }
    Sheet sheet = add_table_sheet(book, report, content);
    if (metric.brand && table.id == "dimensions") sheet.shade_by_value(1);
  }
}

}  // namespace sounding::xlsx
