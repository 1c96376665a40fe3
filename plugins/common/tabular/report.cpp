#include "report.hpp"

#include <sounding/json.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace sounding::tabular {
namespace {

/// A plugin may give only English.
std::string words_of(const Json& phrase, Language say) {
  const std::string own = phrase.value(say("en", "zh"), "");
  return own.empty() ? phrase.value("en", "") : own;
}

/// A plugin need not name what it describes. Its id then stands in.
std::string name_of(const Json& described, const char* member, Language say) {
  const std::string name = words_of(described.value(member, Json::object()), say);
  return name.empty() ? described.value("id", "") : name;
}

Value read_value(const Json& value) {
  if (value.is_null()) return {};
  if (value.is_number()) return value.get<double>();
  return value.is_string() ? value.get<std::string>() : dump(value);
}

Value read_cell(const Json& cell, Language say) {
  const bool is_phrase = cell.is_object() && cell.value("en", Json()).is_string();
  return is_phrase ? words_of(cell, say) : read_value(cell);
}

Heading read_column(const Json& described, const char* default_unit, Language say) {
  const std::string unit = described.value("unit", default_unit);
  const Format format = unit == "rate" || unit == "share" ? Format::percent
                        : unit == "number"                ? Format::decimal
                        : unit == "count"                 ? Format::integer
                        : unit == "link"                  ? Format::link
                                                          : Format::text;
  return {name_of(described, "label", say), format, described.value("id", "")};
}

Counts read_counts(const Json& counts) {
  return {.platform = counts.value("name", ""),
          .planned = counts.at("planned"),
          .succeeded = counts.at("succeeded"),
          .refused = counts.at("refused"),
          .truncated = counts.at("truncated"),
          .failed = counts.at("failed"),
          .pending = counts.at("pending")};
}

Group read_group(const Json& json) {
  Group group{.name = json.at("name"),
              .responses = json.at("responses"),
              .questions = json.at("questions")};
  for (const auto& [id, value] : json.at("values").items()) {
    if (group.responses > 0) group.estimates[id].value = read_value(value);
  }
  for (const auto& [id, ends] : json.at("intervals").items()) {
    if (ends.is_null()) continue;
    group.estimates[id].low = read_value(ends.at(0));
    group.estimates[id].high = read_value(ends.at(1));
  }
  return group;
}

std::vector<Group> read_platforms(const Json& owner, const Report& report) {
  std::vector<Group> groups;
  for (const Json& group : owner.at("by_platform")) groups.push_back(read_group(group));
  for (const Counts& counts : report.platforms) {
    const bool is_listed = std::ranges::count(groups, counts.platform, &Group::name) > 0;
    if (!is_listed && !counts.platform.empty()) groups.push_back({.name = counts.platform});
  }
  std::ranges::stable_partition(groups, [](const Group& group) { return group.responses > 0; });
  return groups;
}

Grouping read_grouping(std::string name, const Json& groups, const Report& report) {
  Grouping grouping{std::move(name)};
  for (const Json& group : groups) {
    grouping.groups.emplace_back(read_group(group)).by_platform = read_platforms(group, report);
  }
  return grouping;
}

void read_question_types(const Json& json, const Report& report, Metric& metric) {
  const Language say = report.language;
  Grouping types =
      read_grouping(say("Question type", "问题类型"), json.at("by_question_type"), report);
  if (types.groups.size() < 2) return;
  std::ranges::stable_partition(types.groups,
                                [&](const Group& type) { return json.at("lead") == type.name; });
  for (Group& type : types.groups) {
    if (type.name == "unbranded") type.name = say("Unbranded questions", "不含品牌名的问题");
    if (type.name == "branded") type.name = say("Branded questions", "含品牌名的问题");
  }
  if (!json.at("lead").is_null()) metric.lead = types.groups.front();
  metric.groupings.push_back(std::move(types));
}

Grid read_table(const Json& json, Language say) {
  Grid table{.id = json.value("id", ""),
             .title = name_of(json, "title", say),
             .form = json.value("form", "")};
  for (const Json& column : json.at("columns")) {
    table.columns.push_back(read_column(column, "text", say));
  }
  for (const Json& cells : json.at("rows")) {
    Row& row = table.rows.emplace_back();
    for (const Json& cell : cells) row.push_back(read_cell(cell, say));
  }
  return table;
}

Brand read_brand(const Json& traits) {
  Brand brand{.name = traits.at("target_brand"), .key_dimensions = traits.at("key_dimensions")};
  const Json& tracked = traits.at("tracked_brands");
  if (!tracked.is_null()) brand.tracked_brands = tracked.get<std::size_t>();
  return brand;
}

Metric read_metric(const Json& json, const Report& report) {
  const Language say = report.language;
  Metric metric{
      .id = json.at("id"), .type = json.at("type"), .total = read_group(json.at("total"))};
  metric.total.name = say("Total", "合计");
  metric.total.by_platform = read_platforms(json, report);
  for (const Json& group : json.at("by_question")) metric.by_question.push_back(read_group(group));
  read_question_types(json, report, metric);
  for (const Json& tag : json.at("by_tag")) {
    metric.groupings.push_back(read_grouping(tag.at("name"), tag.at("groups"), report));
  }
  if (metric.type == "brand") metric.brand = read_brand(json.at("traits"));
  for (const Json& figure : json.at("figures")) {
    metric.figures.push_back({read_column(figure, "number", say),
                              words_of(figure.value("definition", Json::object()), say)});
  }
  read_findings(json, say, metric);
  return metric;
}

void read_labels(const Json& schemas, Language say, Judge& judge) {
  for (const auto& [id, schema] : schemas.items()) {
    if (!schema.is_object() || !schema.value("title", Json()).is_object()) continue;
    Label& label = judge.labels.emplace_back(Label{id, words_of(schema["title"], say)});
    const Json choices = schema.value("x-choices", Json::object());
    for (const auto& [value, words] : choices.items()) label.choices[value] = words_of(words, say);
  }
}

Judge read_judge(const Json& json, Language say) {
  const Json& traits = json.at("traits");
  Judge judge{.id = json.at("id"), .target_brand = traits.value("target_brand", "")};
  if (judge.target_brand.empty()) {
    for (const char* trait : {"words", "labels"})
      read_labels(traits.value(trait, Json::object()), say, judge);
  } else {
    judge.brands = traits.value("brands", judge.brands);
  }
  return judge;
}

}  // namespace

void read_findings(const Json& findings, Language language, Metric& metric) {
  for (const Json& table : findings.at("tables")) {
    metric.tables.push_back(read_table(table, language));
  }
  for (const Json& notice : findings.at("notices")) {
    metric.notices.push_back(words_of(notice, language));
  }
}

Report read_report(const Json& run, Language language) {
  const Json& collected_at = run.at("collected_at");
  const std::string time = collected_at.is_string() ? collected_at : run.at("started_at");
  Report report{.language = language,
                .run_id = run.at("run_id"),
                .experiment = run.at("experiment"),
                .collected_on = time.substr(0, time.find('T')),
                .partial = run.at("partial"),
                .summary = read_counts(run.at("summary")),
                .failed_verdicts = run.at("summary").at("failed_verdicts")};
  report.summary.platform = language("Total", "合计");
  for (const Json& notice : run.at("notices")) report.notices.push_back(words_of(notice, language));
  for (const Json& counts : run.at("platforms")) report.platforms.push_back(read_counts(counts));
  for (const Json& judge : run.at("judges")) report.judges.push_back(read_judge(judge, language));
  for (const Json& metric : run.at("metrics"))
    report.metrics.push_back(read_metric(metric, report));
  return report;
}

std::string partial_warning(const Report& report) {
  if (report.summary.failed + report.summary.pending + report.failed_verdicts == 0) {
    return report.language(
               "Partial run: a source gave only old or incomplete records. To try again: "
               "sounding resume ",
               "本次运行未完成：数据源只给出了过时或不完整的记录。重试：sounding resume ") +
           report.run_id;
  }
  const char* pattern = report.language(
      "Partial run: the figures cover only what was finished. Failed samples: {}. Pending: {}. "
      "Failed verdicts: {}. To finish it: sounding resume {}",
      "本次运行未完成，指标仅基于已完成的部分：{} 个样本失败，{} 个待执行，{} 条评判失败。"
      "继续运行：sounding resume {}");
  return fmt::format(fmt::runtime(pattern), report.summary.failed, report.summary.pending,
                     report.failed_verdicts, report.run_id);
}

}  // namespace sounding::tabular
