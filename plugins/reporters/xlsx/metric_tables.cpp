// The sheets that show the metrics' own tables.
#include "sheets.hpp"

#include <algorithm>

namespace sounding::xlsx {
namespace {

/// The table that shares its sheet, or null. It must list the same things in the same order.
const MetricTable* table_beside(const MetricTable& table, const Metric& metric) {
  if (table.beside.empty()) return nullptr;
  const auto other = std::ranges::find(metric.tables, table.beside, &Grid::id);
  if (other == metric.tables.end() || !other->beside.empty()) return nullptr;
  const auto is_same = [](const Row& one, const Row& another) {
    return !one.empty() && !another.empty() && one.front() == another.front();
  };
  return std::ranges::equal(table.rows, other->rows, is_same) ? &*other : nullptr;
}

bool has_own_sheet(const MetricTable& table, const Metric& metric) {
  return !table.is_hidden && !is_of_a_board(table) &&
         std::ranges::none_of(metric.tables, [&](const MetricTable& other) {
           return table_beside(other, metric) == &table;
         });
}

bool comes_first(const MetricTable& table, const Metric& metric) {
  const MetricTable* beside = table_beside(table, metric);
  return table.is_placed_first || (beside != nullptr && beside->is_placed_first);
}

Grid shown_columns(const MetricTable& table) {
  Grid shown = table;
  for (const std::string& id : table.hidden_columns) shown.remove(shown.place_of(id));
  return shown;
}

/// Without its first column, which the sheet already has.
void add_beside(TableSheet& content, Grid more) {
  Grid& table = content.table;
  more.remove(0);
  if (more.form == "heat") content.first_shaded_column = table.columns.size();
  table.columns.insert(table.columns.end(), more.columns.begin(), more.columns.end());
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    Row& row = table.rows[index];
    row.insert(row.end(), more.rows[index].begin(), more.rows[index].end());
  }
}

std::string note_on_questions(const MetricTable& table, Language say) {
  if (table.questions.empty())
    return say("This table counts all types of question.", "本表统计全部问题，不区分问题类型。");
  return filled(say("This table counts only the {} questions.", "本表只统计{}问题。"),
                table.questions);
}

TableSheet sheet_for(const MetricTable& table, const Metric& metric, Language say) {
  TableSheet content{.name = metric.has_twin ? table.tab + " " + metric.title : table.tab,
                     .table = shown_columns(table),
                     .chart_title = table.chart_title};
  if (table.form == "heat") content.first_shaded_column = 1;
  if (const MetricTable* beside = table_beside(table, metric))
    add_beside(content, shown_columns(*beside));
  if (metric.lead) content.notes.push_back(note_on_questions(table, say));
  if (!table.note.empty()) content.notes.push_back(table.note);
  return content;
}

void add_tables(Workbook& book, const WordedReport& report, const Metric& metric, bool are_first) {
  if (metric.counts_sources || metric.is_list) return;
  for (const MetricTable& table : metric.tables) {
    if (has_own_sheet(table, metric) && comes_first(table, metric) == are_first)
      add_table_sheet(book, report, sheet_for(table, metric, report.language));
  }
}

}  // namespace

bool is_only_lists(const WordedReport& report) {
  return !report.metrics.empty() && std::ranges::all_of(report.metrics, &Metric::is_list);
}

void add_list_sheets(Workbook& book, const WordedReport& report, const Metric& metric) {
  if (!metric.is_list) return;
  for (const MetricTable& table : metric.tables) {
    if (!has_own_sheet(table, metric)) continue;
    TableSheet content = sheet_for(table, metric, report.language);
    content.widest_column = 40;
    if (&table == metric.tables.data())
      content.notes.insert(content.notes.end(), metric.notices.begin(), metric.notices.end());
    add_table_sheet(book, report, content);
  }
}

void add_first_tables(Workbook& book, const WordedReport& report, const Metric& metric) {
  add_tables(book, report, metric, true);
}

void add_other_tables(Workbook& book, const WordedReport& report, const Metric& metric) {
  add_tables(book, report, metric, false);
}

void add_source_sheets(Workbook& book, const WordedReport& report, const Metric& metric) {
  for (const MetricTable& table : metric.tables) {
    const bool is_first = &table == metric.tables.data();
    // One empty sheet is enough to say that there are no sources.
    const bool says_more = is_first || !table.rows.empty() || !metric.tables.front().rows.empty();
    if (!says_more || !has_own_sheet(table, metric)) continue;
    TableSheet content = sheet_for(table, metric, report.language);
    for (const std::string& notice : metric.notices) {
      if (is_first || notice.starts_with(table.title)) content.notes.push_back(notice);
    }
    // A platform's column of dashes stays, to say that it cannot tell.
    remove_empty_columns(content.table, Format::integer);
    content.frozen_columns = is_first ? 1 : 0;
    add_table_sheet(book, report, content);
  }
}

}  // namespace sounding::xlsx
