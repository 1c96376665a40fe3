#include "app/judge_alike.hpp"

#include "app/runner.hpp"
#include "base/log.hpp"
#include "base/system_errors.hpp"
#include "export/run_files.hpp"
#include "judge/judge_calls.hpp"
#include "scheduling/plugin_set.hpp"
#include "workspace/series.hpp"

#include <map>
#include <ranges>
#include <set>

namespace sounding {
namespace {

using Points = std::vector<Point>;

/// Where the points of a run with this analysis would go.
Points places_of(Workspace& workspace, const Catalog& catalog, Experiment analysis) {
  analysis.reporters.clear();
  for (Step& judge : analysis.judges) judge.sources.clear();  // Each collection has its own.
  const PluginSet plugins(analysis, catalog, workspace.shared_state(), {.is_silent = true});
  Basis basis{{}, analysis.to_json()["models"], describe_plugins(analysis, catalog)};
  for (const auto& judge : plugins.judges) basis.judges.push_back(judge->as_judge());
  Points places;
  for (const auto& metric : plugins.metrics)
    places.push_back(place_of({}, metric->as_metric(), basis));
  return places;
}

Points counted_points(Ledger& ledger, const Run& run) {
  Points points = ledger.points_of(run.key);
  std::erase_if(points, [](const Point& point) { return point.json.empty(); });
  return points;
}

bool has_settings(const Points& points, const Point& wanted) {
  return std::ranges::count(points, wanted.settings, &Point::settings) > 0;
}

/// The earlier collections of the points' series, oldest first, each with the points that it lacks.
std::vector<std::pair<Run, Points>> lacking_earlier(Ledger& ledger, const Points& own) {
  std::map<Key, std::pair<Run, Points>> shown;
  for (const Point& point : own) {
    for (const Collected& earlier : series_up_to(ledger, point)) {
      const Run& run = earlier.point.run;
      // Records that expire would only be copied into more directories.
      if (run.collection == point.run.collection || run.expires_ms != 0) continue;
      shown.try_emplace(run.collection, run, Points())
          .first->second.second.push_back(earlier.point);
    }
  }
  std::vector<std::pair<Run, Points>> lacking;
  for (const auto& [run, points] : shown | std::views::values) {
    Points missing = own;
    std::erase_if(missing, std::bind_front(has_settings, std::cref(points)));
    for (const Run& other :
         missing.empty() ? std::vector<Run>() : ledger.judgings_of(run.collection)) {
      if (other.client == run.client && other.experiment == run.experiment)
        std::erase_if(missing, std::bind_front(has_settings, ledger.points_of(other.key)));
    }
    if (!missing.empty()) lacking.emplace_back(run, std::move(missing));
  }
  std::ranges::sort(lacking, is_collected_before, &std::pair<Run, Points>::first);
  return lacking;
}

/// Without the judges that would need a paid call for this collection, and their metrics.
Experiment free_part(Workspace& workspace, const Catalog& catalog, Experiment analysis,
                     const Run& collection) {
  analysis.adopt_collection(workspace.experiment_of(collection));
  std::set<std::string> paid;
  {
    const PluginSet plugins(analysis, catalog, workspace.shared_state(),
                            {[](const Step&) { return false; }});
    for (const auto& judge : plugins.judges) {
      if (calls_needed(workspace, collection, *judge, plugins.models, 1) != 0)
        paid.insert(judge->step.id);
    }
  }
  std::erase_if(analysis.judges, [&](const Step& judge) { return paid.contains(judge.id); });
  std::erase_if(analysis.metrics, [&](const Step& metric) { return paid.contains(metric.judge); });
  return analysis;
}

/// Says whether any of the `missing` points is left for `rejudge --all`.
bool judge_for_free(Workspace& workspace, const Catalog& catalog, const Experiment& analysis,
                    const Run& collection, const Points& missing) {
  Experiment part = free_part(workspace, catalog, analysis, collection);
  const Points places = places_of(workspace, catalog, part);
  Json gained = Json::array();
  for (const Point& point : missing) {
    if (has_settings(places, point)) gained.push_back(point.settings);
  }
  Ledger& ledger = workspace.ledger();
  bool is_first_try = false;  // A plugin that fails on these records must not do so every week.
  const std::string note = "judged alike " + fingerprint({analysis.client, analysis.id, gained});
  if (!gained.empty())
    ledger.transaction(
        [&] { is_first_try = ledger.add_document(collection.collection, note, "{}"); });
  if (is_first_try) {
    part.out = folder_beside(workspace, collection);
    Runner(workspace, catalog).rejudge_alone(collection, std::move(part));
  }
  return gained.size() < missing.size();
}

bool is_wholly_judged(Workspace& workspace, const Run& run) {
  return has_ended(run) && workspace.report_of(run).summary.failed_verdicts == 0;
}

}  // namespace

void judge_others_alike(Workspace& workspace, const Catalog& catalog, const Run& run,
                        const Experiment& experiment, Reach reach, const Halt& halt) {
  Points own = counted_points(workspace.ledger(), run);
  if (reach == Reach::whole_series) {
    for (Point& point : own) point.run.collected_ms = INT64_MAX;
  }
  const auto lacking = lacking_earlier(workspace.ledger(), own);
  if (lacking.empty()) return;
  Experiment analysis = without_senders(experiment, catalog);
  analysis.client = run.client;
  analysis.questions.clear();  // Each collection keeps its own weights.
  int left = 0;
  for (const auto& [collection, missing] : lacking) {
    if (halt.requested) return;
    try {
      left += judge_for_free(workspace, catalog, analysis, collection, missing) ? 1 : 0;
    } catch (const std::runtime_error& error) {
      log::warn(Message("app.not_judged_alike", "{} could not be judged as {} is: {}",
                        collection.collection_id, run.id, reason_of(error)));
    }
  }
  if (left == 0) return;
  log::warn(
      Message("app.trend_breaks",
              "{} other collection(s) were judged with other settings, so the trend breaks there. "
              "To see what judging them alike costs: sounding rejudge --all --dry-run --config {}",
              left, run.id));
}

bool has_unlike_earlier(Ledger& ledger, const Run& run) {
  return !lacking_earlier(ledger, counted_points(ledger, run)).empty();
}

Alikeness collections_for(Workspace& workspace, const Catalog& catalog,
                          const Experiment& analysis) {
  Ledger& ledger = workspace.ledger();
  const Points wanted = places_of(workspace, catalog, analysis);
  std::map<Key, std::vector<Run>> judgings;
  for (const std::string& client : std::set<std::string>{"", analysis.client}) {
    for (const Run& run : ledger.runs_of(client, analysis.id))
      judgings[run.collection].push_back(run);
  }
  Alikeness found;
  for (const std::vector<Run>& runs : judgings | std::views::values) {
    std::set<std::string> subjects;
    Points missing = wanted;
    for (const Run& run : runs) {
      const Points points = ledger.points_of(run.key);
      for (const Point& point : points) subjects.insert(point.subject);
      if (is_wholly_judged(workspace, run))
        std::erase_if(missing, std::bind_front(has_settings, points));
    }
    subjects.erase("");
    const auto is_its = [&](const Point& point) { return subjects.contains(point.subject); };
    const Run collection = workspace.find_run(runs.front().collection_id);
    if (!has_ended(collection) || !ledger.first_record(collection.key)) continue;
    if (!subjects.empty() && std::ranges::none_of(wanted, is_its)) continue;
    (missing.empty() && !wanted.empty() ? found.alike : found.unlike).push_back(collection);
  }
  std::ranges::sort(found.unlike, is_collected_before);
  return found;
}

Experiment without_senders(Experiment analysis, const Catalog& catalog) {
  std::erase_if(analysis.reporters, [&](const Step& step) {
    return catalog.require(PluginKind::reporter, step.type).sends;
  });
  return analysis;
}

std::string folder_beside(const Workspace& workspace, const Run& run) {
  return workspace.is_shared() ? Experiment().out
                               : workspace.directory_of(run).parent_path().string();
}

}  // namespace sounding
