#include "app/comparison.hpp"
#include "app/comparison_page.hpp"
#include "base/log.hpp"
#include "base/terms.hpp"
#include "base/translation.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/report_view.hpp"
#include "stats/wording.hpp"
#include "workspace/series.hpp"

#include <set>
#include <sstream>

namespace sounding::cli {
namespace {

std::vector<Run> runs_named(Workspace& workspace, const std::string& list) {
  std::vector<Run> runs;
  std::istringstream names(list);
  for (std::string name; std::getline(names, name, ',');) runs.push_back(workspace.find_run(name));
  if (runs.empty())
    throw InputError(Message("cli.side_needs_run", "each side of a comparison needs a run"));
  return runs;
}

Json by_name(const auto& groups) {
  Json object = Json::object();
  for (const ChangedGroup& group : groups) object[group.name] = group.changes;
  return object;
}

Json lift_for_programs(const Lift& lift) {
  Json figures = Json::object();
  for (const auto& [figure, change] : lift.changes) {
    Json& entry = figures[figure] = {{"treated", nullptr}, {"control", nullptr}};
    entry.update(change);
    entry["treated"] = entry["after"];
    entry["control"] = entry["before"];
    for (const char* side : {"before", "after"}) {
      entry.erase(side);
      entry[std::string("treated_") + side] = Json(lift.treated.changes.of(figure))[side];
      entry[std::string("control_") + side] = Json(lift.control.changes.of(figure))[side];
    }
  }
  return figures;
}

Json for_programs(const Comparison& comparison) {
  Json all = Json::object();
  for (const ComparedMetric& metric : comparison.metrics) {
    Json& entry = all[metric.id] = {{"total", metric.total.changes},
                                    {"by_platform", by_name(metric.by_platform)},
                                    {"by_question_type", by_name(metric.by_question_type)}};
    for (const auto& tag : metric.by_tag) entry["by_tag"][tag.name] = by_name(tag.groups);
    entry["differences"] = metric.differences;
    if (metric.is_weighted) entry["is_weighted"] = true;
    if (metric.lift) {
      entry["lift"] = lift_for_programs(*metric.lift);
      for (const Phrase& words : metric.lift->summary) entry["summary"].push_back(words.en);
    }
    if (!comparison.channels.empty()) entry["platforms"] = comparison.channels;
    entry["rejudge"] = metric.rejudge;
    entry["unmatched"] = metric.unmatched;
    for (const std::vector<Phrase>* list : {&metric.summary, &comparison.notices}) {
      for (const Phrase& words : *list) entry["summary"].push_back(words.en);
    }
  }
  return all;
}

Message verdict_of(const Change& change) {
  std::string word(name_of(change.verdict));
  std::ranges::replace(word, '_', ' ');
  Message verdict = term(word);
  if (change.is_better)
    verdict = *change.is_better ? Message("cli.better", "{}, better", verdict)
                                : Message("cli.worse", "{}, worse", verdict);
  if (!change.why_unclear.empty()) verdict += " *";
  return verdict;
}

/// A lift's two sides are themselves changes.
TextRow row_of(const std::string& name, const Change& change, const Figure& figure,
               bool is_lift = false) {
  const auto side_text = [&](std::optional<double> value) -> std::string {
    if (!value) return "-";
    return is_lift ? signed_text(*value, figure) : value_text(*value, figure);
  };
  const std::optional<Interval>& interval = change.interval;
  return {name,
          side_text(change.before),
          side_text(change.after),
          change.difference ? signed_text(*change.difference, figure) : "-",
          interval
              ? range_text(signed_text(interval->low, figure), signed_text(interval->high, figure))
              : "-",
          change.p_value ? fmt::format("{:.4f}", *change.p_value) : "-",
          localised(verdict_of(change))};
}

void print_lift(const Lift& lift, const std::vector<Figure>& figures) {
  for (const Phrase& words : lift.summary) print_line("  " + phrase_text(words));
  std::vector<TextRow> rows{{"", localised(Message("cli.control", "others' change")),
                             localised(Message("cli.treated", "targeted change")),
                             localised(Message("cli.lift", "lift")),
                             localised(term("95% interval")), localised(term("p")), ""}};
  for (const Figure& figure : figures) {
    Change change = lift.changes.of(figure.id);
    change.why_unclear = {};
    if (change.p_value) rows.push_back(row_of(phrase_text(figure.label), change, figure, true));
  }
  print_line();
  if (rows.size() == 1) return;
  print_table(rows, 1);
  print_line();
  print_line("  " +
             localised(Message("cli.both_groups", "Targeted and other questions together:")));
}

void print_changes(const ComparedMetric& metric, const std::vector<std::string>& channels) {
  print_line(Message("cli.compared_metric", "Metric {}", metric.id));
  if (metric.lift) print_lift(*metric.lift, metric.figures);
  for (const Phrase& words : metric.summary) print_line("  " + phrase_text(words));
  std::vector<ChangedGroup> parts = metric.leading_platforms();
  if (parts.size() < 2) parts.clear();
  const std::string scope =
      metric.lead.empty() ? "" : localised(Message("cli.of_all_questions", " (all questions)"));
  for (const auto& tag : metric.by_tag) {
    for (const ChangedGroup& part : tag.groups) parts.emplace_back(part).name += scope;
  }

  std::vector<TextRow> rows{
      terms_in_row({"", "before", "after", "change", "95% interval", "p", ""})};
  if (!channels.empty()) {
    std::ranges::copy(channels, rows[0].begin() + 1);
    rows[0][3] = localised(Message("cli.difference", "difference"));
  }
  std::set<std::string> reasons;
  const auto add_row = [&](const std::string& name, const Change& change, const Figure& figure) {
    rows.push_back(row_of(name, change, figure));
    if (!channels.empty() && change.is_clear())
      rows.back().back() = localised(Message("cli.channels_differ", "they differ"));
    if (!change.why_unclear.empty()) reasons.insert(phrase_text(change.why_unclear));
  };
  for (const Figure& figure : metric.figures) {
    const Change* change = metric.leading().changes.find(figure.id);
    if (change == nullptr) continue;
    add_row(phrase_text(figure.label), *change, figure);
    // The first figure in detail; the page has the others.
    for (const ChangedGroup& part : std::exchange(parts, {}))
      add_row("  " + part.name, part.changes.of(figure.id), figure);
  }
  print_line();
  print_table(rows, 1);
  for (const std::string& reason : reasons) print_line("  * " + reason);
  print_line();
}

void print_side(const Message& side, const std::vector<ComparedRun>& runs) {
  for (const ComparedRun& run : runs)
    print_line(Message("cli.collected", "{} {}, collected {}",
                       fmt::format("{:7}", localised(Message("cli.side", "{}:", side))), run.run_id,
                       run.collected_at));
}

}  // namespace

ExitCode compare(const Options& options) {
  Workspace workspace(options.workspace);
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  std::vector<Run> before = runs_named(workspace, options.run);
  if (options.other_run.empty() && options.platforms.empty()) {
    throw InputError(Message("cli.needs_after",
                             "give the later run too, as in: compare previous latest. To compare "
                             "two platforms of one run, add --platforms A,B"));
  }
  const std::vector<Run> after =
      options.other_run.empty() ? before : runs_named(workspace, options.other_run);
  if (options.run == "previous")
    before.front() = previous_like(workspace.ledger(), before.front(), after.back());
  const Comparison comparison = compare_runs(workspace, catalog, before, after,
                                             {options.tag, options.treated, options.platforms});
  const std::vector<std::string> files = write_comparison(
      workspace, catalog, comparison, options.language,
      options.out.empty() ? std::filesystem::path() : workspace.root() / options.out, Sending::yes);

  if (options.wants_json()) {
    print_json(for_programs(comparison));
    for (const std::string& file : files) log::info(Message("cli.page", "Page: {}", file));
    return complete;
  }
  const std::vector<std::string>& channels = comparison.channels;
  print_side(channels.empty() ? term("before") : Message(channels[0]), comparison.before);
  print_side(channels.empty() ? term("after") : Message(channels[1]), comparison.after);
  print_line();
  for (const ComparedMetric& metric : comparison.metrics) print_changes(metric, channels);
  for (const Phrase& notice : comparison.notices) print_line(phrase_text(notice));
  for (const std::string& file : files) print_line(Message("cli.page", "Page: {}", file));
  return complete;
}

}  // namespace sounding::cli
