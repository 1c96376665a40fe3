#include "app/comparison.hpp"
#include "app/comparison_page.hpp"
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/report_view.hpp"
#include "measure/measurement.hpp"
#include "stats/figures.hpp"
#include "workspace/series.hpp"

#include <set>
#include <sstream>

namespace sounding::cli {
namespace {

std::vector<Run> runs_named(Workspace& workspace, const std::string& list) {
  std::vector<Run> runs;
  std::istringstream names(list);
  for (std::string name; std::getline(names, name, ',');) runs.push_back(workspace.find_run(name));
  if (runs.empty()) throw InputError("each side of a comparison needs a run");
  return runs;
}

Json by_name(const Json& groups) {
  Json object = Json::object();
  for (const Json& group : groups) object[group["name"].get<std::string>()] = group["changes"];
  return object;
}

Json for_programs(const Json& comparison) {
  Json all = Json::object();
  for (const Json& metric : comparison["metrics"]) {
    Json& entry = all[metric["id"].get<std::string>()] = {
        {"total", metric["total"]["changes"]},
        {"by_platform", by_name(metric["by_platform"])},
        {"by_question_type", by_name(metric["by_question_type"])}};
    for (const Json& tag : metric["by_tag"])
      entry["by_tag"][tag["name"].get<std::string>()] = by_name(tag["groups"]);
    for (const char* key : {"rejudge", "unmatched"}) entry[key] = metric[key];
    for (const Json* list : {&metric["summary"], &comparison["notices"]}) {
      for (const Json& words : *list) entry["summary"].push_back(words["en"]);
    }
  }
  return all;
}

TextRow row_of(const std::string& name, const Json& change, const Json& figure) {
  const auto signed_text = [&](const Json& value) {
    return fmt::format("{:+.1f}", value.get<double>() * (is_fraction(figure) ? 100 : 1));
  };
  const Json& interval = change["interval"];
  std::string verdict = change["verdict"];
  if (change.contains("is_better")) verdict += change["is_better"] == true ? ", better" : ", worse";
  if (change.contains("why_unclear")) verdict += " *";
  std::ranges::replace(verdict, '_', ' ');
  return {
      name,
      figure_text(change["before"], figure["unit"]),
      figure_text(change["after"], figure["unit"]),
      change["difference"].is_null() ? "-" : signed_text(change["difference"]),
      interval.is_null() ? "-" : signed_text(interval[0]) + " to " + signed_text(interval[1]),
      change["p_value"].is_null() ? "-" : fmt::format("{:.4f}", change["p_value"].get<double>()),
      verdict};
}

void print_changes(const Json& metric) {
  print_line("Metric " + metric["id"].get<std::string>());
  for (const Json& words : metric["summary"]) print_line("  " + words["en"].get<std::string>());
  const Json& group = leading_group(metric);
  Json parts = metric["lead"].is_null() ? metric["by_platform"] : group["by_platform"];
  if (parts.size() < 2) parts.clear();
  const char* const scope = metric["lead"].is_null() ? "" : " (all questions)";
  for (const Json& tag : metric["by_tag"]) {
    for (Json part : tag["groups"]) {
      part["name"] = part["name"].get<std::string>() + scope;
      parts.push_back(std::move(part));
    }
  }

  std::vector<TextRow> rows{{"", "before", "after", "change", "95% interval", "p", ""}};
  std::set<Json> reasons;
  const auto add_row = [&](const std::string& name, const Json& change, const Json& figure) {
    rows.push_back(row_of(name, change, figure));
    if (change.contains("why_unclear")) reasons.insert(change["why_unclear"]["en"]);
  };
  for (const Json& figure : metric["figures"]) {
    const std::string id = figure["id"];
    if (!group["changes"].contains(id)) continue;
    add_row(figure["label"]["en"], group["changes"][id], figure);
    // The first figure in detail; the page has the others.
    for (const Json& part : std::exchange(parts, Json::array())) {
      add_row("  " + part["name"].get<std::string>(), part["changes"][id], figure);
    }
  }
  print_line();
  print_table(rows, 1);
  for (const Json& reason : reasons) print_line("  * " + reason.get<std::string>());
  print_line();
}

}  // namespace

ExitCode compare(const Options& options) {
  Workspace workspace(options.workspace);
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  std::vector<Run> before = runs_named(workspace, options.run);
  const std::vector<Run> after = runs_named(workspace, options.other_run);
  if (options.run == "previous")
    before.front() = previous_like(workspace.ledger(), before.front(), after.back());
  const Json comparison = compare_runs(workspace, catalog, before, after, options.tag);
  const std::vector<std::string> files = write_comparison(
      workspace, catalog, comparison, options.language,
      options.out.empty() ? std::filesystem::path() : workspace.root() / options.out);

  if (options.wants_json()) {
    print_json(for_programs(comparison));
    for (const std::string& file : files) log::info("Page: {}", file);
    return complete;
  }
  for (const char* side : {"before", "after"}) {
    for (const Json& run : comparison[side])
      print_line(fmt::format("{:7} {}, collected {}", side + std::string(":"),
                             cell_of(run["run_id"]), cell_of(run["collected_at"])));
  }
  print_line();
  for (const Json& metric : comparison["metrics"]) print_changes(metric);
  for (const Json& notice : comparison["notices"]) print_line(notice["en"].get<std::string>());
  for (const std::string& file : files) print_line("Page: " + file);
  return complete;
}

}  // namespace sounding::cli
