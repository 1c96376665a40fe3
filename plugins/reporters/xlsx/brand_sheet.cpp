#include "run_status.hpp"
#include "sheets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace sounding::xlsx {
namespace {

/// More would push the figures off the first screen. The figures sheet lists them all.
constexpr std::size_t most_questions_listed = 8;

void write_questions(Sheet& sheet, std::span<const Group> questions, Language say) {
  std::string_view label = "HIQ";
  if (questions.empty()) return sheet.field(label, {});
  const std::size_t listed = std::min(questions.size(), most_questions_listed);
  for (const Group& question : questions.first(listed)) {
    sheet.field(std::exchange(label, ""), question.name);
  }
  if (listed == questions.size()) return;
  const char* pattern =
      say("… and {} more, on the Figures sheet", "……另有 {} 个问题，见“指标明细”");
  sheet.field("", fmt::format(fmt::runtime(pattern), questions.size() - listed));
}

Value joined(const std::vector<std::string>& names, Language say) {
  if (names.empty()) return {};
  return fmt::format("{}", fmt::join(names, say(", ", "、")));
}

void write_question_types(Sheet& sheet, const Metric& metric, Language say) {
  sheet.skip_row();
  sheet.begin_table({{"Question Type"},
                     {"Inclusion Rate", Format::percent},
                     {"Share of Voice", Format::percent},
                     {"First Mention Position", Format::decimal},
                     {"First Mention Percentage", Format::percent},
                     {"Depth Coverage", Format::percent},
                     {"Responses", Format::integer}});
  Style style = Style::total;
  for (const Group& type : metric.by_question_type) {
    sheet.row({type.name, type.value_of("inclusion_rate"), type.value_of("share_of_voice"),
               type.value_of("first_mention_position"), type.value_of("first_mention_percentage"),
               type.value_of("depth_coverage"), type.responses},
              std::exchange(style, Style::body));
  }
  sheet.line(
      say("A question that names the brand nearly always gets it mentioned, so read the "
          "unbranded row first. The table below counts both types.",
          "问题里点了名，回答几乎必然提到该品牌，因此请先看未点名的问题。下表包含两类问题。"),
      Style::note);
}

std::vector<Value> platform_row(const Group& platform, const Group& total) {
  return {platform.name,
          platform.value_of("inclusion_rate"),
          platform.responses > 0 ? total.value_of("share_of_voice") : Value{},
          platform.value_of("share_of_voice"),
          platform.value_of("first_mention_position"),
          platform.value_of("first_mention_percentage"),
          platform.value_of("depth_coverage"),
          platform.responses};
}

void write_platforms(Sheet& sheet, const Metric& metric) {
  sheet.skip_row();
  sheet.begin_table({{"Model"},
                     {"Inclusion Rate", Format::percent},
                     {"Share of Voice", Format::percent},
                     {"Share of Model", Format::percent},
                     {"First Mention Position", Format::decimal},
                     {"First Mention Percentage", Format::percent},
                     {"Depth Coverage", Format::percent},
                     {"Responses", Format::integer}});
  for (const Group& platform : metric.by_platform) sheet.row(platform_row(platform, metric.total));
  sheet.row(platform_row(metric.total, metric.total), Style::total);
}

std::string note_on_shares(const Brand& brand, Language say) {
  if (brand.tracked_brands == 1) {
    return say("Shares need other brands to compare with. Add competitor_brands to the judge.",
               "份额需要与其他品牌比较，请在评判器中添加 competitor_brands。");
  }
  const char* pattern =
      say("Shares are among {}. Share of Voice is over all platforms, and Share of "
          "Model is within one.",
          "份额在{}中计算。Share of Voice（话语份额）按全部平台计算，"
          "Share of Model（模型份额）按单个平台计算。");
  const std::string among =
      brand.tracked_brands ? fmt::format(fmt::runtime(say("{} tracked brands", " {} 个追踪品牌")),
                                         *brand.tracked_brands)
                           : say("the brands that the judge found", "评判器识别出的品牌");
  return fmt::format(fmt::runtime(pattern), among);
}

void write_brand(Sheet& sheet, const Metric& metric, const Brand& brand, Language say) {
  sheet.skip_row();
  write_questions(sheet, metric.by_question, say);
  sheet.field(say("Brand", "品牌名"), brand.name);
  sheet.field(say("Key dimensions", "关键维度"), joined(brand.key_dimensions, say));
  sheet.field(say("Responses", "响应数"), metric.total.responses);
  for (const std::string& notice : metric.notices) sheet.line(notice, Style::notice);
  if (metric.by_question_type.size() > 1) write_question_types(sheet, metric, say);
  write_platforms(sheet, metric);
  sheet.line(note_on_shares(brand, say), Style::note);
}

}  // namespace

void add_brand_sheet(Workbook& book, const Report& report) {
  const auto has_brand = [](const Metric& metric) { return metric.brand.has_value(); };
  if (std::ranges::none_of(report.metrics, has_brand)) return;

  const Language say = report.language;
  Sheet sheet = book.add_sheet(say("Brand report", "品牌报告"), 24, 17);
  write_run_heading(sheet, report, say("Brand report", "品牌评估报告"));
  for (const Metric& metric : report.metrics) {
    if (metric.brand) write_brand(sheet, metric, *metric.brand, say);
  }
  write_sample_counts(sheet, report);
}

}  // namespace sounding::xlsx
