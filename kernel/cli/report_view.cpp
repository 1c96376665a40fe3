#include "cli/report_view.hpp"

#include "base/errors.hpp"
#include "base/json_values.hpp"
#include "base/terms.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "cli/output.hpp"
#include "stats/wording.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace sounding::cli {
namespace {

std::string money_text(const Json& cny) {
  if (cny.is_null()) return localised(term("unknown"));
  return fmt::format("{:.{}f}", cny.get<double>(), cny > 0 && cny < 1 ? 4 : 2);
}

void print_costs(const Json& costs) {
  if (costs.is_null() || costs.value("calls", 0) == 0) return;
  Message line = Message("cli.cost", "Cost: {} CNY for {} calls",
                         money_text(costs["total_cost_rmb"]), dump(costs["calls"]));
  if (costs["total_cost_rmb"].is_null()) {
    line = Message("cli.cost_unknown",
                   "Cost: unknown for {} of {} calls, which have no price or no usage",
                   dump(costs["unknown_cost_calls"]), dump(costs["calls"]));
    if (costs["known"]["cost_rmb"] > 0)
      line += Message("cli.cost_of_others", "; {} CNY for the others",
                      money_text(costs["known"]["cost_rmb"]));
  }
  print_line(line);
}

void print_counts(const RunOverview& run) {
  std::vector<TextRow> rows{
      terms_in_row({"", "planned", "succeeded", "refused", "truncated", "failed", "pending"})};
  const auto add = [&](const std::string& name, const Counts& counts) {
    TextRow& row = rows.emplace_back(TextRow{name});
    for (const std::int64_t count : {counts.planned, counts.succeeded, counts.refused,
                                     counts.truncated, counts.failed, counts.pending})
      row.push_back(std::to_string(count));
  };
  for (const PlatformCounts& platform : run.platforms) add(platform.name, platform);
  if (run.platforms.size() != 1) add(localised(term("all")), run.summary);
  print_table(rows, 1);
}

/// A question type's id is an English word, so other languages take the metric's label for it.
std::string lead_name(const MetricResult& metric) {
  if (metric.lead.empty()) return localised(term("all"));
  const Phrase& label = metric.traits.lead_label;
  if (terminal_reader().takes_plain_english() || label.empty()) return metric.lead;
  return localised(Message("cli.lead_questions", "{} questions", phrase_text(label)));
}

std::string interval_text(std::optional<Interval> interval, const Figure& figure) {
  if (!interval) return "";
  return range_text(figure_text(Amount{interval->low}, figure),
                    figure_text(Amount{interval->high}, figure));
}

/// For a metric that has its own values in place of figures.
std::vector<TextRow> rows_of_values(const Json& values) {
  const Json& platforms = values["by_platform"];
  std::vector<TextRow> rows{{"", localised(term("all"))}};
  for (const auto& [platform, own] : platforms.items()) rows[0].push_back(platform);
  const auto cell = [](const Json& group, const std::string& name) -> std::string {
    if (!group.contains(name) || group[name].is_null()) return "-";
    if (group[name].is_number_float()) return fmt::format("{:.6g}", group[name].get<double>());
    return fmt::format("{:.40}", printable(dump(group[name])));
  };
  for (const auto& [name, value] : values["total"].items()) {
    TextRow& row = rows.emplace_back(TextRow{printable(name), cell(values["total"], name)});
    for (const Json& own : platforms) row.push_back(cell(own, name));
  }
  return rows;
}

std::vector<TextRow> rows_of_figures(const MetricResult& metric) {
  const Group& lead = metric.leading();
  std::vector<Group> parts = metric.leading_platforms();
  if (parts.size() < 2) parts.clear();
  if (!metric.lead.empty())
    parts.emplace_back(metric.total).name =
        localised(Message("cli.all_questions", "all questions"));

  std::vector<TextRow> rows{
      {"", lead_name(metric), localised(term("95% interval"))},
      {localised(Message("cli.responses", "Responses")), std::to_string(lead.responses), ""}};
  for (const Group& part : parts) {
    rows[0].push_back(part.name);
    rows[1].push_back(std::to_string(part.responses));
  }
  for (const Figure& figure : metric.figures) {
    TextRow& row = rows.emplace_back(TextRow{phrase_text(figure.label),
                                             figure_text(lead.values.of(figure.id), figure),
                                             interval_text(lead.intervals.of(figure.id), figure)});
    for (const Group& part : parts) row.push_back(figure_text(part.values.of(figure.id), figure));
  }
  return rows;
}

void print_metric(const MetricResult& metric) {
  print_line(Message("cli.metric", "\nMetric {}", metric.id));
  print_table(metric.values.is_null() ? rows_of_figures(metric) : rows_of_values(metric.values), 1);
  for (const GroupDifference& difference : metric.differences) {
    if (difference.by == "platform" && !metric.figures.empty() &&
        difference.figure == metric.figures.front().id)
      print_line("  " + phrase_text(difference.words));
  }
  for (const Phrase& notice : metric.notices) print_line("  " + phrase_text(notice));
}

void print_key_findings(const RunReport& report) {
  int count = 0;
  for (const MetricResult& metric : report.metrics) {
    for (const Phrase& finding : metric.key_findings) {
      if (count == 0) print_line(Message("cli.key_findings", "\nKey findings"));
      print_line(fmt::format("  {}. {}", ++count, phrase_text(finding)));
    }
  }
}

void print_next_step(const RunReport& report) {
  const Counts& summary = report.summary;
  if (const std::int64_t failed = summary.failed_verdicts.value_or(0); failed > 0)
    print_line(Message("cli.failed_verdicts", "{} verdicts failed or are missing.", failed));
  if (report.state == RunState::complete || report.state == RunState::running) return;

  Message command = "sounding resume " + report.run_id;
  if (report.budget_reached) command += Message("cli.higher_budget", " --budget <a higher total>");
  if (!report.rejudge_of.empty() && (summary.failed > 0 || summary.pending > 0))
    command = "sounding resume " + report.rejudge_of;
  print_line(Message("cli.partial", "These results are partial. To go on: {}", command));
}

}  // namespace

std::string figure_text(std::optional<Amount> value, const Figure& figure) {
  if (!value) return "-";
  return value_text(value->number, figure);
}

std::string range_text(const std::string& low, const std::string& high) {
  return localised(Message("cli.range", "{} to {}", low, high));
}

void print_report(const RunReport& report) {
  print_line(Message("cli.run_heading", "{}, {}: {}\n", report.experiment, report.run_id,
                     term(report.state)));
  print_counts(report);
  for (const MetricResult& metric : report.metrics) print_metric(metric);
  print_key_findings(report);
  print_line();
  for (const RunNotice& notice : report.notices) {
    if (!notice.logged) print_line(phrase_text(notice));
  }
  print_costs(report.costs);
  const std::filesystem::path folder = report.run_dir;
  print_line(Message("cli.run_directory", "Run directory: {}", folder.string()));
  for (const std::string& file : report.files)
    print_line(Message("cli.report", "Report: {}", (folder / file).string()));
  print_next_step(report);
}

Json brief_of(const RunReport& report) {
  Json brief = {{"run_id", report.run_id},
                {"run_dir", report.run_dir},
                {"experiment", report.experiment},
                {"client", text_or_null(report.client)},
                {"started_at", report.started_at},
                {"rejudge_of", text_or_null(report.rejudge_of)},
                {"state", report.state}};
  brief.update(report.summary);
  Json& notices = brief["notices"] = Json::array();
  for (const Phrase& notice : report.notices) notices.push_back(notice.en);
  return brief;
}

Message rejudging_cost_text(const Json& plan) {
  if (plan["calls"].is_null())
    return Message("cli.rejudging_unmetered", "Rejudging uses a service whose cost is unknown.");
  const std::string calls = dump(plan["calls"]);
  if (plan["estimated_cost_rmb"].is_null())
    return Message("cli.rejudging_unpriced",
                   "Rejudging makes about {} calls to a model whose price is unknown.", calls);
  return Message("cli.rejudging_cost",
                 "Rejudging makes about {} calls to a model, for about {} CNY ({} at worst).",
                 calls, money_text(plan["estimated_cost_rmb"]), money_text(plan["worst_cost_rmb"]));
}

void print_plan(const Json& plan) {
  print_line(Message("cli.plan_valid", "{}: the experiment is valid. Nothing was sent.\n",
                     cell_of(plan["experiment"])));
  std::vector<TextRow> rows{
      {"", localised(term("calls")), localised(Message("cli.likely_cost", "about, CNY")),
       localised(Message("cli.worst_cost", "at worst, CNY")), localised(term("time"))}};
  const std::string unknown = localised(term("unknown"));
  const auto add = [&](const std::string& name, const Json& row) {
    const Json& time = row["estimated_seconds"];
    rows.push_back({name, row["calls"].is_null() ? unknown : dump(row["calls"]),
                    money_text(row["estimated_cost_rmb"]), money_text(row["worst_cost_rmb"]),
                    time.is_null() ? unknown : localised(duration_text(time))});
  };
  for (const Json& row : plan["platforms"]) {
    add(cell_of(row["name"]) +
            (row["role"] == "model" ? localised(Message("cli.for_judging", " (judging)")) : ""),
        row);
  }
  if (rows.size() > 2) add(localised(term("all")), plan);
  if (rows.size() > 1) {
    print_table(rows, 1);
    print_line(Message("cli.estimates",
                       "\nThese are estimates. A cost is unknown without a `price`, or before a "
                       "source has run.\n"));
  }
  if (const Json& budget = plan["config"]["budget"]; !budget.is_null()) {
    print_line(Message("cli.budget", "  budget: {} CNY", money_text(budget)));
  }
  for (const Message& kind :
       {Message("cli.sources", "sources"), Message("cli.judges", "judges"),
        Message("cli.metrics", "metrics"), Message("cli.reporters", "reporters")}) {
    std::vector<std::string> names;
    for (const Json& step : plan["config"][kind.text()]) names.push_back(step["name"]);
    if (!names.empty()) print_line("  " + labelled(kind, listed(names)));
  }
}

}  // namespace sounding::cli
