#include "table_sheet.hpp"

#include "cell_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sounding::xlsx {
namespace {

constexpr std::size_t most_rows = 100'000;
constexpr std::size_t most_bars = 15;

std::vector<double> widths_of(const Grid& table, double widest) {
  constexpr double widest_header = 15;
  constexpr double margins = 2.5;
  std::vector<double> widths;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    double width = std::clamp(width_of_text(table.columns[column].label), 7.0, widest_header);
    for (const Row& row : table.rows) {
      if (width >= widest) break;
      const auto* text = std::get_if<std::string>(&row[column]);
      if (text != nullptr) width = std::max(width, width_of_text(*text));
    }
    widths.push_back(std::min(width, widest) + margins);
  }
  return widths;
}

/// A narrow table gets a blank column, so that its title and notes have room.
std::vector<double> page_widths(const TableSheet& content) {
  constexpr double narrowest_page = 80;
  std::vector<double> widths = widths_of(content.table, content.widest_column);
  double left = narrowest_page;
  for (const double width : widths) left -= width;
  if (left > 0) widths.push_back(left);
  return widths;
}

/// Left out where there would be one bar, or none with a length.
void add_chart(Sheet& sheet, const Grid& table, const std::string& title) {
  const auto column = std::ranges::find(table.columns, Format::percent, &Heading::format);
  if (column == table.columns.end() || table.rows.size() < 2) return;
  const auto place = static_cast<std::size_t>(column - table.columns.begin());
  BarChart chart{.title = title,
                 .header_row = sheet.header_row(),
                 .columns = {place},
                 .rows = std::min(table.rows.size(), most_bars),
                 .longest = 0};
  for (const Row& row : table.rows) {
    if (const auto* number = std::get_if<double>(&row[place]))
      chart.longest = std::max(chart.longest, *number);
  }
  if (!table.marked_rows.empty() && *table.marked_rows.begin() < chart.rows)
    chart.marked_row = *table.marked_rows.begin();
  if (chart.longest > 0) sheet.chart_beside(chart);
}

}  // namespace

Value interval_text(const Estimate& estimate, Format format) {
  const auto* low = std::get_if<double>(&estimate.low);
  const auto* high = std::get_if<double>(&estimate.high);
  if (low == nullptr || high == nullptr) return {};
  if (format == Format::percent) return fmt::format("{:.1f}% – {:.1f}%", *low * 100, *high * 100);
  return fmt::format("{:.2f} – {:.2f}", *low, *high);
}

void write_warnings(Sheet& sheet, const WordedReport& report) {
  if (report.partial) sheet.line(partial_warning(report), Style::warning);
  if (!report.kinds.samples) return;
  sheet.line(report.language(
                 "Sample data: some answers are written samples, which no real assistant gave.",
                 "示例数据：其中含有编写的样例回答，并非真实 AI 助手的回答。"),
             Style::notice);
}

void add_table_sheet(Workbook& book, const WordedReport& report, const TableSheet& content) {
  const Language say = report.language;
  const Grid& table = content.table;
  std::vector<std::string> notes = content.notes;
  if (table.rows.size() > most_rows) {
    notes.push_back(
        filled(say("These are the first {} of {} rows.", "此处列出前 {} 行，共 {} 行。"), most_rows,
               table.rows.size()));
    if (!report.is_for_client)
      notes.emplace_back(say("The csv reporter writes all.", "完整数据可用 csv 报告导出。"));
  }

  Sheet sheet = book.add_sheet(content.name, page_widths(content));
  sheet.line(table.title, Style::title);
  write_warnings(sheet, report);
  for (const std::string& notice : content.notices) sheet.line(notice, Style::notice);
  if (!notes.empty()) sheet.line(fmt::format("{}", fmt::join(notes, say(" ", ""))), Style::note);
  if (table.rows.empty() || table.columns.empty())
    return sheet.line(say("None.", "无。"), Style::plain);
  sheet.begin_table(table.columns, Style::filter_header);
  for (std::size_t index = 0; index < std::min(table.rows.size(), most_rows); ++index)
    sheet.row(table.rows[index], table.marked_rows.contains(index) ? Style::total : Style::body);
  sheet.freeze_and_filter(content.frozen_columns);
  if (content.first_shaded_column) sheet.shade_by_value(*content.first_shaded_column);
  if (!content.chart_title.empty()) add_chart(sheet, table, content.chart_title);
}

void remove_empty_columns(Grid& table, std::optional<Format> kept) {
  for (std::size_t column = table.columns.size(); column-- > 0;) {
    const bool is_empty = std::ranges::all_of(table.rows, [&](const Row& row) {
      return row[column] == Value() || row[column] == Value("");
    });
    if (is_empty && table.columns[column].format != kept) table.remove(column);
  }
}

}  // namespace sounding::xlsx
