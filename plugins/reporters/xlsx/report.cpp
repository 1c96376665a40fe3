#include "report.hpp"

#include <sounding/json.hpp>

#include <algorithm>

namespace sounding::xlsx {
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

std::vector<std::string> read_notices(const Json& owner, Language say) {
  std::vector<std::string> notices;
  for (const Json& notice : owner.at("notices")) notices.push_back(words_of(notice, say));
  return notices;
}

Value read_value(const Json& value) {
  if (value.is_null()) return {};
  if (value.is_number()) return value.get<double>();
  return value.is_string() ? value.get<std::string>() : dump(value);
}

TableColumn read_column(const Json& described, const char* default_unit, Language say) {
  const std::string unit = described.value("unit", default_unit);
  const Format format = unit == "rate" || unit == "share" ? Format::percent
                        : unit == "number"                ? Format::decimal
                        : unit == "count"                 ? Format::integer
                                                          : Format::text;
  return {name_of(described, "label", say), format};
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
  Group group{.name = json.at("name"), .responses = json.at("responses")};
  for (const auto& [id, value] : json.at("values").items()) group.values[id] = read_value(value);
  return group;
}

std::vector<Group> read_groups(const Json& list) {
  std::vector<Group> groups;
  for (const Json& group : list) groups.push_back(read_group(group));
  return groups;
}

std::vector<Group> read_platforms(const Json& list, const std::vector<Counts>& all) {
  std::vector<Group> groups = read_groups(list);
  for (const Counts& counts : all) {
    if (std::ranges::find(groups, counts.platform, &Group::name) == groups.end()) {
      groups.push_back({.name = counts.platform});
    }
  }
  return groups;
}

std::vector<Group> read_question_types(const Json& list, Language say) {
  std::vector<Group> groups = read_groups(list);
  std::ranges::stable_partition(groups, [](const Group& type) { return type.name == "unbranded"; });
  for (Group& type : groups) {
    if (type.name == "unbranded") type.name = say("Unbranded questions", "未点名品牌的问题");
    if (type.name == "branded") type.name = say("Branded questions", "点名品牌的问题");
  }
  return groups;
}

MetricTable read_table(const Json& json, Language say) {
  MetricTable table{.title = name_of(json, "title", say)};
  for (const Json& column : json.at("columns")) {
    table.columns.push_back(read_column(column, "text", say));
  }
  for (const Json& cells : json.at("rows")) {
    std::vector<Value>& row = table.rows.emplace_back();
    for (const Json& cell : cells) row.push_back(read_value(cell));
  }
  return table;
}

Brand read_brand(const Json& traits) {
  Brand brand{.name = traits.at("target_brand"), .key_dimensions = traits.at("key_dimensions")};
  const Json& tracked = traits.at("tracked_brands");
  if (!tracked.is_null()) brand.tracked_brands = tracked.get<std::size_t>();
  return brand;
}

Metric read_metric(const Json& json, const std::vector<Counts>& platforms, Language say) {
  Metric metric{.id = json.at("id"),
                .type = json.at("type"),
                .total = read_group(json.at("total")),
                .by_platform = read_platforms(json.at("by_platform"), platforms),
                .by_question = read_groups(json.at("by_question")),
                .by_question_type = read_question_types(json.at("by_question_type"), say),
                .notices = read_notices(json, say)};
  metric.total.name = say("Total", "合计");
  if (metric.type == "brand") metric.brand = read_brand(json.at("traits"));
  for (const Json& figure : json.at("figures")) {
    metric.figures.push_back(
        {.id = figure.at("id"),
         .column = read_column(figure, "number", say),
         .definition = words_of(figure.value("definition", Json::object()), say)});
  }
  for (const Json& table : json.at("tables")) metric.tables.push_back(read_table(table, say));
  return metric;
}

}  // namespace

Report read_report(const Json& run, Language language) {
  Report report{.language = language,
                .run_id = run.at("run_id"),
                .experiment = run.at("experiment"),
                .started_at = run.at("started_at"),
                .partial = run.at("partial"),
                .summary = read_counts(run.at("summary")),
                .failed_verdicts = run.at("summary").at("failed_verdicts"),
                .notices = read_notices(run, language)};
  report.summary.platform = language("Total", "合计");
  for (const Json& platform : run.at("platforms"))
    report.platforms.push_back(read_counts(platform));
  for (const Json& metric : run.at("metrics")) {
    report.metrics.push_back(read_metric(metric, report.platforms, language));
  }
  return report;
}

}  // namespace sounding::xlsx
