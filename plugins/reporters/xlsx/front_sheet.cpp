#include "sheets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace sounding::xlsx {
namespace {

/// More would push the figures off the first screen.
constexpr std::size_t most_questions_listed = 6;

struct OriginalColumn {
  const char* en;
  const char* zh;
  Format format;
  const char* figure;
  bool is_over_all_platforms = false;
};

constexpr auto original_columns = std::to_array<OriginalColumn>({
    {"Inclusion Rate", "被引用率", Format::percent, "inclusion_rate"},
    {"Share of Voice", "全部平台话语份额", Format::percent, "share_of_voice", true},
    {"Share of Model", "模型份额", Format::percent, "share_of_voice"},
    {"First Mention Position", "首次提及位置", Format::decimal, "first_mention_position"},
    {"First Mention Percentage", "首次提及百分比", Format::percent, "first_mention_percentage"},
    {"Depth Coverage", "深度覆盖", Format::percent, "depth_coverage"},
});

constexpr std::size_t overall_share_column = 2;

void write_heading(Sheet& sheet, std::string_view text) {
  sheet.skip_row();
  sheet.line(text, Style::heading);
}

void write_questions(Sheet& sheet, std::span<const Group> questions, Language say) {
  std::string_view label = "HIQ";
  if (questions.empty()) return sheet.field(label, {});
  const std::size_t listed = std::min(questions.size(), most_questions_listed);
  for (const Group& question : questions.first(listed)) {
    sheet.field(std::exchange(label, ""), question.name);
  }
  if (listed == questions.size()) return;
  sheet.field("", filled(say("… and {} more, on the Questions sheet", "……另有 {} 个，见“问题”表"),
                         questions.size() - listed));
}

std::vector<Heading> platform_columns(Language say) {
  std::vector<Heading> columns{{say("Model", "平台")}};
  for (const OriginalColumn& column : original_columns) {
    columns.push_back({say(column.en, column.zh), column.format});
  }
  columns.push_back({say("Responses", "响应数"), Format::integer});
  return columns;
}

Estimate estimate_of(const OriginalColumn& column, const Group& platform, const Group& all) {
  return (column.is_over_all_platforms && platform.responses > 0 ? all : platform)[column.figure];
}

/// The original's headers are English, so a Chinese report has both.
void write_platforms(Sheet& sheet, const Group& all, Language say) {
  if (say.is_chinese) sheet.begin_table(platform_columns(say));
  std::vector<Heading> original = platform_columns({.is_chinese = false});
  // The original's header must stay, so the cells say that they are not their platform's own.
  if (!say.is_chinese) original.at(overall_share_column).format = Format::percent_of_all;
  sheet.begin_table(std::move(original));
  const auto write = [&](const std::string& name, const Group& platform, Style style) {
    Row row{name};
    for (const OriginalColumn& column : original_columns) {
      row.push_back(estimate_of(column, platform, all).value);
    }
    row.emplace_back(platform.responses);
    sheet.row(row, style);
  };
  for (const Group& platform : all.by_platform) write(platform.name, platform, Style::body);
  write(say("Total", "合计"), all, Style::total);
}

void write_intervals(Sheet& sheet, const Group& all, Language say) {
  std::vector<Heading> columns = platform_columns(say);
  columns.front().label = say("95% intervals", "95% 置信区间");
  if (!say.is_chinese) columns.at(overall_share_column).label += ", All Platforms";
  columns.back().label = say("Questions", "问题数");
  sheet.skip_row();
  sheet.begin_table(std::move(columns));
  const auto write = [&](const std::string& name, const Group& platform, Style style) {
    Row row{name};
    for (const OriginalColumn& column : original_columns) {
      row.push_back(interval_text(estimate_of(column, platform, all), column.format));
    }
    row.emplace_back(platform.questions);
    sheet.row(row, style);
  };
  for (const Group& platform : all.by_platform) write(platform.name, platform, Style::body);
  write(say("Total", "合计"), all, Style::total);
}

/// A chart would draw an unknown value as 0, so it has only what is known.
BarChart platform_chart(std::uint32_t header_row, const Group& all, Language say) {
  constexpr std::size_t inclusion_column = 1;
  constexpr std::size_t share_column = 3;
  const auto known = [&](const char* figure) {
    return static_cast<std::size_t>(std::ranges::count_if(all.by_platform, [&](const Group& each) {
      return std::holds_alternative<double>(each[figure].value);
    }));
  };
  BarChart chart{
      say("By platform", "各平台表现"), header_row, {inclusion_column}, known("inclusion_rate")};
  if (say.is_chinese) --chart.legend_row;
  if (known("share_of_voice") == chart.rows) chart.columns.push_back(share_column);
  return chart;
}

std::string note_on_shares(const Brand& brand, Language say) {
  if (brand.tracked_brands == 1) {
    return say("Shares need other brands to compare with. Add competitor_brands to the judge.",
               "份额需要与其他品牌比较，请在评判器中添加 competitor_brands。");
  }
  return say("Share of Voice is over all platforms, and Share of Model is within one.",
             "模型份额即单个平台内的话语份额。");
}

/// Each rank among all brands, before the same among the tracked alone.
void write_ranks(Sheet& sheet, const Metric& metric, Language say) {
  const Group& all = metric.leading();
  std::vector<Heading> ranks;
  for (const FigureInfo& figure : metric.figures) {
    const std::string& id = figure.column.id;
    const bool is_rank =
        id.ends_with("top1_rate") || id.ends_with("top3_rate") || id.ends_with("mean_rank");
    if (is_rank && std::holds_alternative<double>(all[id].value)) ranks.push_back(figure.column);
  }
  if (ranks.empty() || !ranks.front().id.starts_with("field_")) return;
  std::vector<Heading> columns = ranks;
  columns.insert(columns.begin(), {say("Ranks", "排名")});
  sheet.skip_row();
  sheet.begin_table(std::move(columns));
  const auto write = [&](const std::string& name, const Group& platform, Style style) {
    Row row{name};
    for (const Heading& rank : ranks) row.push_back(platform[rank.id].value);
    sheet.row(row, style);
  };
  for (const Group& platform : all.by_platform) write(platform.name, platform, Style::body);
  write(say("Total", "合计"), all, Style::total);
}

void write_brand(Sheet& sheet, const Metric& metric, const Brand& brand, Language say) {
  sheet.skip_row();
  write_questions(sheet, metric.by_question, say);
  sheet.field(say("Brand", "品牌名"), brand.name);
  const std::string dimensions =
      fmt::format("{}", fmt::join(brand.key_dimensions, say(", ", "、")));
  sheet.field(say("Key dimensions", "关键维度"), dimensions.empty() ? Value() : dimensions);
  sheet.field(say("Responses", "响应数"), metric.total.responses);

  const Group& leading = metric.leading();
  write_heading(sheet, metric.lead ? leading.name : say("By platform", "各平台表现"));
  write_platforms(sheet, leading, say);
  const BarChart chart = platform_chart(sheet.header_row(), leading, say);
  write_intervals(sheet, leading, say);
  sheet.line(note_on_shares(brand, say), Style::note);
  write_ranks(sheet, metric, say);
  for (const std::string& notice : metric.notices) sheet.line(notice, Style::note);
  if (chart.rows > 1) sheet.chart_below(chart);
  if (!metric.lead) return;

  write_heading(sheet, say("All questions", "全部问题"));
  write_platforms(sheet, metric.total, say);
  sheet.line(say("This table also counts the questions that name the brand. They nearly always "
                 "get it mentioned, so read the unbranded ones first.",
                 "本表包括含品牌名的问题。问题里点了名，回答几乎必然提到该品牌，"
                 "因此请以不含品牌名的问题为准。"),
             Style::note);
}

/// Whether an earlier part of the sheet has said the same.
bool is_told(const std::string& notice, const Metric& metric, const Report& report) {
  return std::ranges::any_of(report.metrics, [&](const Metric& other) {
    return (other.brand || &other < &metric) && std::ranges::count(other.notices, notice) > 0;
  });
}

void write_summary(Sheet& sheet, const Metric& metric, const Report& report) {
  const Language say = report.language;
  std::string title = metric.type == "citations" ? say("Citations", "信源引用") : metric.id;
  if (metric.brand) title = filled(say("{} at a glance", "{}指标一览"), metric.brand->name);
  if (metric.lead) title = filled(say("{} · {}", "{}（{}）"), title, metric.lead->name);
  write_heading(sheet, title);
  sheet.begin_table({{say("Figure", "指标")},
                     {say("Value", "数值"), Format::decimal},
                     {say("95% low", "95% 区间下限"), Format::decimal},
                     {say("95% high", "95% 区间上限"), Format::decimal}});
  for (const FigureInfo& figure : metric.figures) {
    const auto [value, low, high] = metric.leading()[figure.column.id];
    sheet.row({figure.column.label, value, low, high}, Style::body, figure.column.format);
  }
  for (const std::string& notice : metric.notices) {
    if (!is_told(notice, metric, report)) sheet.line(notice, Style::note);
  }
}

void write_samples(Sheet& sheet, const Report& report) {
  const Language say = report.language;
  write_heading(sheet, say("Samples", "采样情况"));
  sheet.begin_table({{say("Platform", "平台")},
                     {say("Planned", "计划"), Format::integer},
                     {say("Succeeded", "成功"), Format::integer},
                     {say("Refused", "拒答"), Format::integer},
                     {say("Truncated", "被截断"), Format::integer},
                     {say("Failed", "失败"), Format::integer},
                     {say("Pending", "待执行"), Format::integer}});
  const auto write = [&](const Counts& counts, Style style) {
    sheet.row({counts.platform, counts.planned, counts.succeeded, counts.refused, counts.truncated,
               counts.failed, counts.pending},
              style);
  };
  for (const Counts& platform : report.platforms) write(platform, Style::body);
  write(report.summary, Style::total);
  sheet.line(say("Only answers that succeeded and were judged count. A dash means that there was "
                 "nothing to compute the figure from; it is not zero.",
                 "只有成功且完成评判的回答才计入指标。“–”表示没有可供计算的数据，不等于 0。"),
             Style::note);
}

}  // namespace

void add_front_sheet(Workbook& book, const Report& report) {
  const Language say = report.language;
  const bool has_brand = std::ranges::any_of(
      report.metrics, [](const Metric& each) { return each.brand.has_value(); });
  const char* name = has_brand ? say("Brand report", "品牌报告") : say("Overview", "概览");
  Sheet sheet = book.add_sheet(name, {32, 18, 18, 18, 19, 18, 18, 13});
  sheet.print_upright();
  sheet.line(has_brand ? say("Brand report", "品牌评估报告") : name, Style::title);
  sheet.line(filled(say("{}  ·  collected {} (UTC)  ·  {}", "{}  ·  采集于 {}（UTC）  ·  {}"),
                    report.experiment, report.collected_on, report.run_id),
             Style::note);
  if (report.partial) sheet.line(partial_warning(report), Style::warning);
  for (const std::string& notice : report.notices) sheet.line(notice, Style::notice);
  if (has_brand && !report.kinds.answers) {
    sheet.line(say("Each topic, note or comment counts as one response.",
                   "每个话题、每篇笔记或每条评论按一条回答计。"),
               Style::note);
  }
  for (const Metric& metric : report.metrics) {
    if (metric.brand) write_brand(sheet, metric, *metric.brand, say);
  }
  for (const Metric& metric : report.metrics) write_summary(sheet, metric, report);
  write_samples(sheet, report);
}

}  // namespace sounding::xlsx
