#include "run_status.hpp"
#include "sheets.hpp"

#include <fmt/core.h>

namespace sounding::xlsx {
namespace {

std::vector<Value> row_of(const Group& group, const Metric& metric) {
  std::vector<Value> row{group.name, group.responses};
  for (const FigureColumn& figure : metric.figures) row.push_back(group.value_of(figure.id));
  return row;
}

void write_groups(Sheet& sheet, const Metric& metric, const char* grouped_by,
                  const std::vector<Group>& groups, Language say) {
  std::vector<TableColumn> columns{{grouped_by}, {say("Responses", "响应数"), Format::integer}};
  for (const FigureColumn& figure : metric.figures) columns.push_back(figure.column);
  sheet.skip_row();
  sheet.begin_table(std::move(columns));
  for (const Group& group : groups) sheet.row(row_of(group, metric));
}

void write_figures(Sheet& sheet, const Metric& metric, Language say) {
  if (metric.by_question_type.size() > 1) {
    write_groups(sheet, metric, say("Question type", "问题类型"), metric.by_question_type, say);
  }
  write_groups(sheet, metric, say("Platform", "平台"), metric.by_platform, say);
  sheet.row(row_of(metric.total, metric), Style::total);
  sheet.skip_row();
  for (const FigureColumn& figure : metric.figures) {
    if (!figure.definition.empty()) sheet.field(figure.column.header, figure.definition);
  }
  if (!metric.by_question.empty()) {
    write_groups(sheet, metric, say("Question", "问题"), metric.by_question, say);
  }
}

void write_table(Sheet& sheet, const MetricTable& table) {
  sheet.skip_row();
  sheet.line(table.title, Style::label);
  sheet.begin_table(table.columns);
  for (const std::vector<Value>& row : table.rows) sheet.row(row);
}

}  // namespace

void add_figures_sheet(Workbook& book, const Report& report) {
  const Language say = report.language;
  Sheet sheet = book.add_sheet(say("Figures", "指标明细"), 44, 16);
  write_run_heading(sheet, report, say("Figures", "指标明细"));
  write_sample_counts(sheet, report);
  for (const Metric& metric : report.metrics) {
    sheet.skip_row();
    sheet.line(
        metric.id == metric.type ? metric.id : fmt::format("{} ({})", metric.id, metric.type),
        Style::heading);
    for (const std::string& notice : metric.notices) sheet.line(notice, Style::notice);
    if (!metric.figures.empty()) write_figures(sheet, metric, say);
    for (const MetricTable& table : metric.tables) write_table(sheet, table);
  }
}

}  // namespace sounding::xlsx
