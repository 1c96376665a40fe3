#include "sheets.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace sounding::xlsx {
namespace {

/// More would push the figures off the first screen.
constexpr std::size_t most_questions_listed = 6;

void write_heading(Sheet& sheet, std::string_view text) {
  sheet.skip_row();
  sheet.line(text, Style::heading);
}

void write_questions(Sheet& sheet, std::span<const Group> questions, const WordedReport& report) {
  const Language say = report.language;
  // A client does not know geo-crawler's word for them.
  std::string label = report.is_for_client ? say("Questions", "问题") : "HIQ";
  if (questions.empty()) return sheet.field(label, {});
  const std::size_t listed = std::min(questions.size(), most_questions_listed);
  for (const Group& question : questions.first(listed)) {
    sheet.field(std::exchange(label, ""), question.name);
  }
  if (listed == questions.size()) return;
  sheet.field("", filled(say("… and {} more, on the Questions sheet", "……另有 {} 个，见“问题”表"),
                         questions.size() - listed));
}

void write_note(Sheet& sheet, const std::string& note) {
  if (!note.empty()) sheet.line(note, Style::note);
}

/// A row for each platform and one for all, under the header last written.
void write_rows(Sheet& sheet, const DividedGroup& all, Language say, const auto& values_of) {
  const auto write = [&](const std::string& name, const Group& platform, Style style) {
    Row row = values_of(platform);
    row.insert(row.begin(), name);
    sheet.row(row, style);
  };
  for (const Group& platform : all.by_platform) write(platform.name, platform, Style::body);
  write(say("Total", "合计"), all, Style::total);
}

/// The cells of a column over all platforms can say that they are not their platform's own.
std::vector<Heading> platform_columns(const Scorecard& card, Language say, bool marks_cells) {
  std::vector<Heading> columns{{say("Model", "平台")}};
  for (const Scorecard::Column& column : card.columns) {
    Heading& heading = columns.emplace_back(column.heading);
    if (!say.is_chinese) heading.label = column.english_label;
    if (marks_cells && column.is_over_all_platforms && heading.format == Format::percent)
      heading.format = Format::percent_of_all;
  }
  columns.push_back({say("Responses", "响应数"), Format::integer});
  return columns;
}

Estimate estimate_of(const Scorecard::Column& column, const Group& platform, const Group& all) {
  const bool takes_all = column.is_over_all_platforms && platform.responses > 0;
  return estimate_in(takes_all ? all : platform, column.heading.id);
}

/// geo-crawler's headers are English and must stay, so a Chinese report has both.
void write_platforms(Sheet& sheet, const Scorecard& card, const DividedGroup& all, Language say) {
  if (say.is_chinese) sheet.begin_table(platform_columns(card, say, false));
  sheet.begin_table(platform_columns(card, {.is_chinese = false}, !say.is_chinese));
  write_rows(sheet, all, say, [&](const Group& platform) {
    Row row;
    for (const Scorecard::Column& column : card.columns)
      row.push_back(estimate_of(column, platform, all).value);
    row.push_back(count_cell(platform.responses));
    return row;
  });
}

void write_intervals(Sheet& sheet, const Scorecard& card, const DividedGroup& all, Language say) {
  std::vector<Heading> columns{{say("95% intervals", "95% 置信区间")}};
  for (const Scorecard::Column& column : card.columns) {
    columns.push_back(column.heading);
    if (column.is_over_all_platforms && !say.is_chinese) columns.back().label += ", All Platforms";
  }
  columns.push_back({say("Questions", "问题数"), Format::integer});
  sheet.skip_row();
  sheet.begin_table(std::move(columns));
  write_rows(sheet, all, say, [&](const Group& platform) {
    Row row;
    for (const Scorecard::Column& column : card.columns)
      row.push_back(interval_text(estimate_of(column, platform, all), column.heading.format));
    row.push_back(count_cell(platform.questions));
    return row;
  });
}

bool is_known(const Group& group, const Heading& figure) {
  return std::holds_alternative<double>(estimate_in(group, figure.id).value);
}

/// A chart would draw an unknown value as 0, so it has only what is known.
BarChart platform_chart(std::uint32_t header_row, const Scorecard& card, const DividedGroup& all,
                        Language say) {
  BarChart chart{say("By platform", "各平台表现"), header_row};
  if (say.is_chinese) --chart.legend_row;
  for (std::size_t index = 0; index < card.columns.size(); ++index) {
    const Scorecard::Column& column = card.columns[index];
    if (!column.is_charted) continue;
    const auto known = static_cast<std::size_t>(std::ranges::count_if(
        all.by_platform, [&](const Group& each) { return is_known(each, column.heading); }));
    if (chart.columns.empty()) chart.rows = known;
    if (known == chart.rows) chart.columns.push_back(index + 1);
  }
  return chart;
}

/// Those that have a value, and none unless the first has.
void write_further_figures(Sheet& sheet, const Scorecard& card, const DividedGroup& all,
                           Language say) {
  std::vector<Heading> figures = card.further_figures;
  if (figures.empty() || !is_known(all, figures.front())) return;
  std::erase_if(figures, [&](const Heading& figure) { return !is_known(all, figure); });
  std::vector<Heading> columns = figures;
  columns.insert(columns.begin(), {card.further_heading});
  sheet.skip_row();
  sheet.begin_table(std::move(columns));
  write_rows(sheet, all, say, [&](const Group& platform) {
    Row row;
    for (const Heading& figure : figures) row.push_back(estimate_in(platform, figure.id).value);
    return row;
  });
}

void write_scorecard(Sheet& sheet, const Metric& metric, const Scorecard& card,
                     const WordedReport& report) {
  const Language say = report.language;
  sheet.skip_row();
  write_questions(sheet, metric.by_question, report);
  for (const auto& [label, value] : card.facts) sheet.field(label, value);
  sheet.field(say("Responses", "响应数"), count_cell(metric.total.responses));

  const DividedGroup& leading = metric.leading();
  write_heading(sheet, metric.lead ? leading.name : say("By platform", "各平台表现"));
  write_platforms(sheet, card, leading, say);
  const BarChart chart = platform_chart(sheet.header_row(), card, leading, say);
  write_intervals(sheet, card, leading, say);
  write_note(sheet, metric.platform_difference);
  write_note(sheet, card.note);
  write_further_figures(sheet, card, leading, say);
  for (const std::string& notice : metric.notices) write_note(sheet, notice);
  if (chart.rows > 1) sheet.chart_below(chart);
  if (!metric.lead) return;

  write_heading(sheet, say("All questions", "全部问题"));
  write_platforms(sheet, card, metric.total, say);
  write_note(sheet, card.total_note);
}

/// Whether an earlier part of the sheet has said the same.
bool is_told(const std::string& notice, const Metric& metric, const WordedReport& report) {
  return std::ranges::any_of(report.metrics, [&](const Metric& other) {
    return (other.scorecard || &other < &metric) && std::ranges::count(other.notices, notice) > 0;
  });
}

void write_summary(Sheet& sheet, const Metric& metric, const WordedReport& report) {
  const Language say = report.language;
  std::string title = metric.title;
  if (metric.scorecard) title = filled(say("{} at a glance", "{}指标一览"), title);
  if (metric.lead) title = filled(say("{} · {}", "{}（{}）"), title, metric.lead->name);
  write_heading(sheet, title);
  sheet.begin_table({{say("Figure", "指标")},
                     {say("Value", "数值"), Format::decimal},
                     {say("95% low", "95% 区间下限"), Format::decimal},
                     {say("95% high", "95% 区间上限"), Format::decimal}});
  for (const FigureInfo& figure : metric.figures) {
    const auto [value, low, high] = estimate_in(metric.leading(), figure.column.id);
    sheet.row({figure.column.label, value, low, high}, Style::body, figure.column.format);
  }
  for (const std::string& notice : metric.notices) {
    if (!is_told(notice, metric, report)) sheet.line(notice, Style::note);
  }
}

void write_samples(Sheet& sheet, const WordedReport& report) {
  const Language say = report.language;
  write_heading(sheet, say("Samples", "采样情况"));
  sheet.begin_table({{say("Platform", "平台")},
                     {say("Planned", "计划"), Format::integer},
                     {say("Succeeded", "成功"), Format::integer},
                     {say("Refused", "拒答"), Format::integer},
                     {say("Truncated", "被截断"), Format::integer},
                     {say("Failed", "失败"), Format::integer},
                     {say("Pending", "待执行"), Format::integer}});
  const auto write = [&](const std::string& name, const Counts& counts, Style style) {
    sheet.row(
        {name, count_cell(counts.planned), count_cell(counts.succeeded), count_cell(counts.refused),
         count_cell(counts.truncated), count_cell(counts.failed), count_cell(counts.pending)},
        style);
  };
  for (const PlatformCounts& platform : report.platforms)
    write(platform.name, platform, Style::body);
  write(say("Total", "合计"), report.summary, Style::total);
  sheet.line(say("Only answers that succeeded and were judged count. A dash means that there was "
                 "nothing to compute the figure from; it is not zero.",
                 "只有成功且完成评判的回答才计入指标。“–”表示没有可供计算的数据，不等于 0。"),
             Style::note);
}

/// The usual ones, and more for a scorecard that has more columns.
std::vector<double> front_widths(const WordedReport& report) {
  std::vector<double> widths{32, 18, 18, 18, 19, 18, 18, 13};
  for (const Metric& metric : report.metrics) {
    if (!metric.scorecard) continue;
    const std::size_t columns = metric.scorecard->columns.size() + 2;
    const std::size_t further = metric.scorecard->further_figures.size() + 1;
    widths.resize(std::max({widths.size(), columns, further}), 18);
  }
  return widths;
}

/// The first scorecard names the sheet. Null where there is none.
const Scorecard* first_scorecard(const WordedReport& report) {
  for (const Metric& metric : report.metrics) {
    if (metric.scorecard) return &*metric.scorecard;
  }
  return nullptr;
}

void write_opening(Sheet& sheet, const std::string& title, const WordedReport& report) {
  sheet.print_upright();
  sheet.line(title, Style::title);
  const Language say = report.language;
  // The times of a report to send are in the zone that it was ordered in.
  const std::string day = report.started_at.ends_with('Z')
                              ? filled(say("{} (UTC)", "{}（UTC）"), report.collected_on)
                              : report.collected_on;
  sheet.line(report.is_for_client
                 ? filled(say("Collected {}", "采集于 {}"), day)
                 : filled(say("{}  ·  collected {}  ·  {}", "{}  ·  采集于 {}  ·  {}"),
                          report.experiment, day, report.run_id),
             Style::note);
  write_warnings(sheet, report);
  for (const std::string& notice : report.notices) sheet.line(notice, Style::notice);
}

}  // namespace

void add_list_overview(Workbook& book, const WordedReport& report) {
  const Language say = report.language;
  const std::string name = say("Overview", "概览");
  Sheet sheet = book.add_sheet(name, {32, 18, 50});
  write_opening(sheet, name, report);
  for (const Metric& metric : report.metrics) {
    write_heading(sheet, metric.title);
    sheet.begin_table({{say("Figure", "指标")}, {say("Value", "数值"), Format::decimal}});
    for (const FigureInfo& figure : metric.figures) {
      sheet.row({figure.column.label, estimate_in(metric.total, figure.column.id).value},
                Style::body, figure.column.format);
    }
    for (const std::string& notice : metric.notices) write_note(sheet, notice);
  }
}

void add_front_sheet(Workbook& book, const WordedReport& report) {
  const Language say = report.language;
  const Scorecard* card = first_scorecard(report);
  const std::string overview = say("Overview", "概览");
  Sheet sheet = book.add_sheet(card != nullptr ? card->tab : overview, front_widths(report));
  write_opening(sheet, card != nullptr ? card->title : overview, report);
  if (card != nullptr && !report.kinds.answers) {
    sheet.line(say("Each topic, note or comment counts as one response.",
                   "每个话题、每篇笔记或每条评论按一条回答计。"),
               Style::note);
  }
  if (!report.key_findings.empty()) write_heading(sheet, say("Key findings", "主要发现"));
  for (const std::string& finding : report.key_findings) sheet.line(finding, Style::notice);
  for (const Metric& metric : report.metrics) {
    if (metric.scorecard) write_scorecard(sheet, metric, *metric.scorecard, report);
  }
  for (const Metric& metric : report.metrics) write_summary(sheet, metric, report);
  write_samples(sheet, report);
}

}  // namespace sounding::xlsx
