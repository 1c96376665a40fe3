#include "measure/history.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "measure/measurement.hpp"
#include "scheduling/plugin_set.hpp"
#include "stats/changes.hpp"
#include "workspace/run_weights.hpp"
#include "workspace/series.hpp"

#include <sounding/digest.hpp>
#include <sounding/memos.hpp>

#include <map>

namespace sounding {
namespace {

using ChangedGroups = WithPlatforms<ChangedGroup>;

/// The leading group of a comparison between two points that were judged alike.
ChangedGroups compare_points(Workspace& workspace, const Catalog& catalog, const Point& before,
                             const Point& after) {
  Experiment experiment = workspace.experiment_of(after.run);
  experiment.reporters.clear();
  std::erase_if(experiment.metrics, [&](const Step& step) { return step.id != after.metric; });
  const std::vector<std::string> no_tags;
  const auto measure = [&](const Point& point, Measurement& measurement) {
    const Experiment its = workspace.experiment_of(point.run);
    measurement.add_stored_run(workspace, catalog, point.run,
                               std::ranges::find(its.metrics, point.metric, &Step::id)->judge);
  };
  // An instance of a metric serves one measurement.
  const PluginSet for_later(experiment, catalog, workspace.shared_state(), {.is_silent = true});
  const PluginSet for_earlier(experiment, catalog, workspace.shared_state(), {.is_silent = true});
  const Instance& metric = *for_later.metrics.at(0);
  Measurement later(metric, no_tags);
  Measurement earlier(*for_earlier.metrics.at(0), no_tags);
  measure(after, later);
  earlier.align_with(later);
  measure(before, earlier);
  const auto all =
      Changes(earlier.sums, later.sums, metric.traits, true).breakdown(metric.traits.lead);
  return {all.leading(), all.leading_platforms()};
}

/// Kept with the later run, since it takes a pass over the records of both. Nothing where a plugin
/// is no longer there.
std::optional<ChangedGroups> step_between(Workspace& workspace, const Catalog& catalog,
                                          const Point& before, const Point& after) {
  Ledger& ledger = workspace.ledger();
  const std::string name = "change of " + after.metric;
  const std::string made_from = sha256(
      dump({before.run.id, before.run.revision, before.json, after.run.revision, after.json}));
  Json kept = object_of(ledger, after.run, name);
  if (kept["made_from"] == made_from) return read_as<ChangedGroups>(kept["step"]);
  try {
    kept = {{"made_from", made_from}, {"step", compare_points(workspace, catalog, before, after)}};
  } catch (const std::runtime_error& error) {
    log::debug("{} cannot be compared with {}: {}", before.run.id, after.run.id, error.what());
    return std::nullopt;
  }
  if (!workspace.is_read_only())
    ledger.transaction([&] { ledger.put_document(after.run.key, name, dump(kept)); });
  return read_as<ChangedGroups>(kept["step"]);
}

/// The collection before the last of a series. One that lacks much of what the last has, as after
/// an outage, gives way to a slightly older one. Null where it was not judged alike.
const Point* baseline_in(const std::vector<Collected>& series) {
  constexpr std::size_t reach = 4;
  constexpr double clearly_more = 1.2;
  const Point& own = series.back().point;
  const PointFigures now = PointFigures::of(own);
  const Point* best = nullptr;
  double most_shared = 0;
  for (std::size_t back = 1; back <= reach && back < series.size(); ++back) {
    const Point& point = series[series.size() - 1 - back].point;
    const PointFigures then = PointFigures::of(point);
    if (point.settings != own.settings || then.mode != now.mode) break;
    double shared = 0;
    for (const Group& platform : now.group.by_platform) {
      const auto same = std::ranges::find(then.group.by_platform, platform.name, &Group::name);
      if (same != then.group.by_platform.end())
        shared += static_cast<double>(std::min(platform.questions, same->questions));
    }
    if (best != nullptr && shared <= clearly_more * most_shared) continue;
    best = &point;
    most_shared = shared;
  }
  return best;
}

/// Goes along one series, and says of each point how it follows the one before.
class Line {
 public:
  Line(Workspace& workspace, const Catalog& catalog) : workspace_(workspace), catalog_(catalog) {}

  HistoryPoint add(const std::string& metric, const Collected& collected,
                   const PointFigures& figures) {
    const Point& point = collected.point;
    HistoryPoint entry{.id = metric, .run_id = point.run.id, .group = figures.group};
    if (last_ != nullptr) describe_change(collected, figures, entry);
    entry.series = fingerprint({{"settings", point.settings},
                                {"mode", figures.mode},
                                {"platforms", figures.platforms},
                                {"since", since_}});
    last_ = &collected;
    last_figures_ = figures;
    return entry;
  }

 private:
  void describe_change(const Collected& collected, const PointFigures& figures,
                       HistoryPoint& entry) {
    const auto note = [&](Difference what, bool differs) {
      if (differs) entry.changed.push_back(what);
      return differs;
    };
    const bool is_alike =
        !note(Difference::settings, collected.point.settings != last_->point.settings);
    note(Difference::rejudged, is_alike && collected.first_settings != last_->first_settings);
    const bool other_mode = note(Difference::mode, figures.mode != last_figures_.mode);
    const bool other_platforms =
        note(Difference::platforms, figures.platforms != last_figures_.platforms);
    const bool other_questions =
        note(Difference::questions, figures.questions != last_figures_.questions ||
                                        figures.weights != last_figures_.weights);
    if (!is_alike || other_mode || !(other_platforms || other_questions)) return;
    entry.step = step_between(workspace_, catalog_, last_->point, collected.point);
    if (!entry.step || entry.step->questions == 0 || !is_weighted_alike(collected, figures))
      since_ = collected.point.run.collection_id;
  }

  /// Otherwise a line between the two points would show a move that only the weights made.
  bool is_weighted_alike(const Collected& collected, const PointFigures& figures) const {
    if (figures.weights == last_figures_.weights) return true;
    if (figures.weights.empty() || last_figures_.weights.empty()) return false;
    Ledger& ledger = workspace_.ledger();
    return RunWeights(ledger, collected.point.run).agrees_with({ledger, last_->point.run});
  }

  Workspace& workspace_;
  const Catalog& catalog_;
  const Collected* last_ = nullptr;
  PointFigures last_figures_;
  std::string since_;  ///< The last collection whose figures do not follow from the one before.
};

}  // namespace

std::vector<HistoryEntry> history_of(Workspace& workspace, const Catalog& catalog, const Run& run,
                                     const std::string& collected_at, bool partial) {
  std::map<Key, std::pair<Run, HistoryEntry>> collections;
  for (const Point& own : workspace.ledger().points_of(run.key)) {
    const std::vector<Collected> series = series_up_to(workspace.ledger(), own);
    Line line(workspace, catalog);
    for (const Collected& collected : series) {
      const Point& point = collected.point;
      if (point.json.empty()) continue;
      const PointFigures figures = PointFigures::of(point);
      const HistoryEntry first{point.run.id, figures.collected_at, figures.partial};
      HistoryEntry& entry =
          collections.try_emplace(point.run.collection, point.run, first).first->second.second;
      entry.metrics.push_back(line.add(own.metric, collected, figures));
    }
  }
  const auto own = collections.extract(run.collection);
  std::vector<std::pair<Run, HistoryEntry>> earlier;
  for (auto& [key, collection] : collections) earlier.push_back(std::move(collection));
  std::ranges::sort(earlier, is_collected_before, &std::pair<Run, HistoryEntry>::first);
  std::vector<HistoryEntry> history;
  for (auto& [judging, collection] : earlier) history.push_back(std::move(collection));
  history.push_back(own.empty() ? HistoryEntry{run.id, collected_at, partial}
                                : std::move(own.mapped().second));
  return history;
}

std::optional<LastStep> last_step(Workspace& workspace, const Catalog& catalog, const Run& run,
                                  const std::string& metric) {
  const std::vector<Point> points = workspace.ledger().points_of(run.key);
  const auto own = std::ranges::find(points, metric, &Point::metric);
  if (own == points.end() || own->json.empty()) return std::nullopt;
  const std::vector<Collected> series = series_up_to(workspace.ledger(), *own);
  const Point* before = baseline_in(series);
  if (before == nullptr) return std::nullopt;
  const std::optional<ChangedGroups> step = step_between(workspace, catalog, *before, *own);
  if (!step) return std::nullopt;
  const PointFigures then = PointFigures::of(*before);
  return LastStep{then.collected_at, then.group, *step};
}

HostCall::Query with_memos(const HostCall::Query& query, Ledger& ledger, const Run& run,
                           const Report& report, const MetricDescription& metric) {
  HostCall::Query wider = query;
  wider.earlier = [&](const std::string& kind, std::int64_t since_ms,
                      const HostCall::Query::EarlierVisitor& visit) {
    if (kind != memo_kind) return query.earlier(kind, since_ms, visit);
    Point own = place_of(run, metric, basis_of(ledger, run, report));
    own.run.collected_ms = unix_ms_of(report.collected_at);
    for (const auto& [point, first_settings, original] : series_up_to(ledger, own)) {
      Memo memo{.collected_at = report.collected_at, .is_alike = true, .is_own = true};
      if (point.run.collection != run.collection) {
        const PointFigures figures = PointFigures::of(point);
        memo = {figures.collected_at,
                figures.partial,
                point.settings == own.settings,
                false,
                figures.memo,
                original.empty() ? Json() : read_as<PointFigures>(Json::parse(original)).memo};
      }
      const std::string details = dump(memo);
      if (!visit(point.run.id, {.kind = memo_kind, .details = details})) return;
    }
  };
  return wider;
}

}  // namespace sounding
