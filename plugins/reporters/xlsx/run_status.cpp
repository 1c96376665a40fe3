#include "run_status.hpp"

#include <fmt/core.h>

namespace sounding::xlsx {
namespace {

std::string partial_warning(const Report& report) {
  const char* pattern = report.language(
      "Partial run: the figures cover only what was finished. Failed samples: {}. Pending: {}. "
      "Failed verdicts: {}. To finish it: sounding resume {}",
      "本次运行未完成，指标仅基于已完成的部分：{} 个样本失败，{} 个待执行，{} 条评判失败。"
      "继续运行：sounding resume {}");
  return fmt::format(fmt::runtime(pattern), report.summary.failed, report.summary.pending,
                     report.failed_verdicts, report.run_id);
}

std::vector<Value> row_of(const Counts& counts) {
  return {counts.platform,  counts.planned, counts.succeeded, counts.refused,
          counts.truncated, counts.failed,  counts.pending};
}

}  // namespace

void write_run_heading(Sheet& sheet, const Report& report, std::string_view title) {
  sheet.line(title, Style::title);
  sheet.line(fmt::format("{}  ·  {}  ·  {}", report.experiment, report.run_id, report.started_at),
             Style::note);
  if (report.partial) sheet.line(partial_warning(report), Style::warning);
  for (const std::string& notice : report.notices) sheet.line(notice, Style::notice);
}

void write_sample_counts(Sheet& sheet, const Report& report) {
  const Language say = report.language;
  sheet.skip_row();
  sheet.line(say("Samples", "采样情况"), Style::heading);
  sheet.begin_table({{say("Platform", "平台")},
                     {say("Planned", "计划"), Format::integer},
                     {say("Succeeded", "成功"), Format::integer},
                     {say("Refused", "拒答"), Format::integer},
                     {say("Truncated", "被截断"), Format::integer},
                     {say("Failed", "失败"), Format::integer},
                     {say("Pending", "待执行"), Format::integer}});
  for (const Counts& platform : report.platforms) sheet.row(row_of(platform));
  sheet.row(row_of(report.summary), Style::total);
  sheet.line(say("Only answers that succeeded and were judged count. A dash means that there was "
                 "nothing to compute the figure from; it is not zero.",
                 "只有成功且完成评判的回答才计入指标。“–”表示没有可供计算的数据，不等于 0。"),
             Style::note);
}

}  // namespace sounding::xlsx
