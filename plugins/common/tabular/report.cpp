#include "report.hpp"

#include <sounding/json.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace sounding::tabular {
namespace {

/// Null unless it is there. Nothing checks the traits that only lay out sheets.
const Json& member(const Json& object, std::string_view name) {
  static const Json none;
  return object.contains(name) ? object[name] : none;
}

std::string string_in(const Json& value) {
  return value.is_string() ? value.get<std::string>() : "";
}

std::string words_of(const Phrase& phrase, Language say) {
  return say.is_chinese && !phrase.zh.empty() ? phrase.zh : phrase.en;
}

/// A plugin may give only English.
std::string words_of(const Json& phrase, Language say) {
  const std::string own = string_in(member(phrase, say.code()));
  return own.empty() ? string_in(phrase.is_object() ? member(phrase, "en") : phrase) : own;
}

std::string words_or(const auto& phrase, const std::string& fallback, Language say) {
  const std::string words = words_of(phrase, say);
  return words.empty() ? fallback : words;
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

Format format_of(Unit unit) {
  switch (unit) {
    case Unit::rate:
    case Unit::share: return Format::percent;
    case Unit::number: return Format::decimal;
    case Unit::count: return Format::integer;
    case Unit::link: return Format::link;
    case Unit::text: break;
  }
  return Format::text;
}

/// Of a figure or a column. A plugin need not name it, and its id then stands in.
Heading heading_of(const auto& described, Language say) {
  return {words_or(described.label, described.id, say), format_of(described.unit), described.id};
}

void complete_platforms(DividedGroup& group, const RunOverview& run) {
  std::vector<Group>& parts = group.by_platform;
  for (const PlatformCounts& platform : run.platforms) {
    const bool is_listed = std::ranges::count(parts, platform.name, &Group::name) > 0;
    if (!is_listed && !platform.name.empty()) parts.push_back({.name = platform.name});
  }
  std::ranges::stable_partition(parts, [](const Group& part) { return part.responses > 0; });
}

Grouping<Group> with_all_platforms(Grouping<Group> grouping, const RunOverview& run) {
  for (DividedGroup& group : grouping.groups) complete_platforms(group, run);
  return grouping;
}

void read_question_types(const MetricResult& result, const WordedReport& report, Metric& metric) {
  if (result.by_question_type.size() < 2) return;
  const Language say = report.language;
  Grouping<Group> types =
      with_all_platforms({say("Question type", "问题类型"), result.by_question_type}, report);
  std::ranges::stable_partition(types.groups,
                                [&](const Group& type) { return type.name == result.lead; });
  for (Group& type : types.groups)
    type.name = words_or(result.traits.question_types.of(type.name), type.name, say);
  if (!result.lead.empty()) metric.lead = types.groups.front();
  metric.groupings.push_back(std::move(types));
}

Grid grid_of(const Table& table, Language say) {
  Grid grid{.id = table.id,
            .title = words_or(table.title, table.id, say),
            .form = table.form,
            .marked_rows = {table.own_rows.begin(), table.own_rows.end()}};
  for (const Column& column : table.columns) grid.columns.push_back(heading_of(column, say));
  for (const Json& cells : table.rows) {
    Row& row = grid.rows.emplace_back();
    for (const Json& cell : cells) row.push_back(read_cell(cell, say));
  }
  return grid;
}

MetricTable read_table(const Table& given, const Traits& traits, Language say) {
  MetricTable table{grid_of(given, say)};
  const Json& sheet = member(traits.other("sheets"), table.id);
  table.tab = words_or(member(sheet, "tab"), words_or(given.heading, table.title, say), say);
  table.note = words_or(member(sheet, "note"), words_of(given.note, say), say);
  table.questions = given.question_type;
  if (!traits.lead.empty() && traits.lead == table.questions)
    table.questions = words_or(traits.lead_label, table.questions, say);
  table.beside = string_in(member(sheet, "beside"));
  table.chart_title = words_of(member(sheet, "chart"), say);
  for (const Json& id : member(sheet, "hidden_columns"))
    table.hidden_columns.push_back(string_in(id));
  table.is_hidden = member(sheet, "hidden") == true;
  table.is_placed_first = given.placement == Placement::first;
  return table;
}

/// Null for a figure that the report does not show.
const Heading* figure_named(const Json& id, const std::vector<FigureInfo>& figures) {
  const auto found = std::ranges::find_if(
      figures, [&](const FigureInfo& figure) { return id == figure.column.id; });
  return found == figures.end() ? nullptr : &found->column;
}

Scorecard read_scorecard(const Json& json, const Metric& metric, Language say) {
  const Json& further = member(json, "further");
  Scorecard card{.tab = words_or(member(json, "tab"), metric.title, say),
                 .title = words_or(member(json, "title"), metric.title, say),
                 .note = words_of(member(json, "note"), say),
                 .further_heading = words_of(member(further, "heading"), say),
                 .total_note = words_of(member(json, "total_note"), say)};
  for (const Json& fact : member(json, "facts")) {
    card.facts.push_back(
        {words_of(member(fact, "label"), say), read_cell(member(fact, "value"), say)});
  }
  for (const Json& column : member(json, "columns")) {
    const Heading* figure = figure_named(member(column, "figure"), metric.figures);
    if (figure == nullptr) continue;
    const Json& label = member(column, "label");
    card.columns.push_back({{words_or(label, figure->label, say), figure->format, figure->id},
                            words_or(label, figure->label, {.is_chinese = false}),
                            member(column, "over_all_platforms") == true,
                            member(column, "charted") == true});
  }
  for (const Json& id : member(further, "figures")) {
    if (const Heading* figure = figure_named(id, metric.figures))
      card.further_figures.push_back(*figure);
  }
  return card;
}

Metric read_metric(const MetricResult& result, const WordedReport& report) {
  const Language say = report.language;
  Metric metric{.id = result.id,
                .judge = result.judge,
                .title = words_or(result.traits.title, result.id, say),
                .counts_sources = result.traits.counts_sources,
                .is_list = result.traits.other("form") == "list",
                .total = {result.total, result.by_platform},
                .by_question = result.by_question};
  metric.total.name = say("Total", "合计");
  complete_platforms(metric.total, report);
  read_question_types(result, report, metric);
  for (const Grouping<Group>& tag : result.by_tag)
    metric.groupings.push_back(with_all_platforms(tag, report));
  for (const Figure& figure : result.figures)
    metric.figures.push_back({heading_of(figure, say), words_of(figure.definition, say)});
  if (const Json& card = result.traits.other("scorecard"); card.is_object())
    metric.scorecard = read_scorecard(card, metric, say);
  read_findings(result, result.traits, say, metric);
  for (const GroupDifference& difference : result.differences) {
    if (result.figures.empty() || difference.figure != result.figures.front().id) continue;
    (difference.by == "platform" ? metric.platform_difference
                                 : metric.other_differences.emplace_back()) =
        words_of(difference.words, say);
  }
  return metric;
}

void find_twins(std::vector<Metric>& metrics) {
  const auto headline_of = [](const Metric& metric) {
    return metric.figures.empty() ? "" : metric.figures.front().column.id;
  };
  std::multiset<std::string> titles;
  for (const Metric& metric : metrics) titles.insert(metric.title);
  for (Metric& metric : metrics) {
    metric.has_twin = std::ranges::count(metrics, headline_of(metric), headline_of) > 1;
    if (titles.count(metric.title) > 1) metric.title += " · " + metric.id;
  }
}

void read_labels(const Json& schemas, Language say, Judge& judge) {
  for (const auto& [id, schema] : schemas.items()) {
    if (!schema.is_object() || !schema.value("title", Json()).is_object()) continue;
    Label& label = judge.labels.emplace_back(Label{id, words_of(schema["title"], say)});
    const Json choices = schema.value("x-choices", Json::object());
    for (const auto& [value, words] : choices.items()) label.choices[value] = words_of(words, say);
  }
}

Judge read_judge(const JudgeDescription& described, Language say) {
  const Traits& traits = described.traits;
  Judge judge{.id = described.id, .has_marks = !described.marks.empty()};
  // A metric of brands also reads a judge that declares no form.
  judge.gives_brands =
      described.gives.empty() ? traits.others.contains("target_brand") : described.gives == "brand";
  if (judge.gives_brands) {
    judge.target_brand = string_in(traits.other("target_brand"));
    for (const Json& brand : traits.other("brands")) judge.brands.push_back(brand);
  } else {
    read_labels(traits.other("words"), say, judge);
    read_labels(traits.labels, say, judge);
  }
  return judge;
}

}  // namespace

Estimate estimate_in(const Group& group, std::string_view figure) {
  Estimate estimate;
  if (const auto value = group.values.of(figure); value && group.responses > 0)
    estimate.value = value->number;
  if (const auto interval = group.intervals.of(figure)) {
    estimate.low = interval->low;
    estimate.high = interval->high;
  }
  return estimate;
}

void read_findings(const Findings& findings, const Traits& traits, Language language,
                   Metric& metric) {
  for (const Table& table : findings.tables)
    metric.tables.push_back(read_table(table, traits, language));
  for (const Phrase& notice : findings.notices)
    metric.notices.push_back(words_of(notice, language));
}

WordedReport read_report(const Report& run, Language language) {
  const std::string& time = run.collected_at.empty() ? run.started_at : run.collected_at;
  WordedReport report{run, language, time.substr(0, time.find('T')), run.partial};
  for (const Phrase& notice : run.notices) report.notices.push_back(words_of(notice, language));
  for (const JudgeDescription& judge : run.judges)
    report.judges.push_back(read_judge(judge, language));
  for (const MetricResult& metric : run.metrics) {
    report.metrics.push_back(read_metric(metric, report));
    for (const Phrase& finding : metric.key_findings)
      report.key_findings.push_back(words_of(finding, language));
  }
  find_twins(report.metrics);
  return report;
}

std::string partial_warning(const WordedReport& report) {
  const std::int64_t failed_verdicts = report.summary.failed_verdicts.value_or(0);
  if (report.is_for_client) {
    const char* pattern = report.language(
        "This report is partial: the figures cover only what was finished. {} of {} samples "
        "succeeded.",
        "本报告的数据不完整，指标仅基于已完成的部分：计划采样 {1} 次，成功 {0} 次。");
    return fmt::format(fmt::runtime(pattern), report.summary.succeeded, report.summary.planned);
  }
  if (report.summary.failed + report.summary.pending + failed_verdicts == 0) {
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
                     failed_verdicts, report.run_id);
}

}  // namespace sounding::tabular
