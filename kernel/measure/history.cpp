#include "measure/history.hpp"

#include "base/log.hpp"
#include "measure/measurement.hpp"
#include "scheduling/plugin_set.hpp"
#include "stats/changes.hpp"
#include "workspace/series.hpp"

#include <sounding/digest.hpp>

#include <map>

namespace sounding {
namespace {

/// The leading group of a comparison between two points that were judged alike.
Json compare_points(Workspace& workspace, const Catalog& catalog, const Point& before,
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
  const Changes changes(earlier.sums, later.sums, metric.traits["figures"], true);
  Json compared = {{"total", changes.total()}, {"by_question_type", changes.by_label()}};
  compared["lead"] = lead_of(metric.traits, compared["by_question_type"]);
  const Json& lead = leading_group(compared);
  return {{"questions", lead["questions"]}, {"changes", lead["changes"]}};
}

/// Kept with the later run, since it takes a pass over the records of both. Null where a plugin is
/// no longer there.
Json step_between(Workspace& workspace, const Catalog& catalog, const Point& before,
                  const Point& after) {
  Ledger& ledger = workspace.ledger();
  const std::string name = "step of " + after.metric;
  const std::string made_from = sha256(
      dump({before.run.id, before.run.revision, before.json, after.run.revision, after.json}));
  Json kept = object_of(ledger, after.run, name);
  if (kept["made_from"] == made_from) return kept["step"];
  try {
    kept = {{"made_from", made_from}, {"step", compare_points(workspace, catalog, before, after)}};
  } catch (const std::runtime_error& error) {
    log::debug("{} cannot be compared with {}: {}", before.run.id, after.run.id, error.what());
    return nullptr;
  }
  if (!workspace.is_read_only())
    ledger.transaction([&] { ledger.put_document(after.run.key, name, dump(kept)); });
  return kept["step"];
}

/// Goes along one series, and says of each point how it follows the one before.
class Line {
 public:
  Line(Workspace& workspace, const Catalog& catalog) : workspace_(workspace), catalog_(catalog) {}

  Json add(const Collected& collected, const Json& figures) {
    const Point& point = collected.point;
    Json entry = {
        {"run_id", point.run.id}, {"group", figures["group"]}, {"changed", Json::array()}};
    if (last_ != nullptr) describe_change(collected, figures, entry);
    entry["series"] = fingerprint({{"settings", point.settings},
                                   {"mode", figures["mode"]},
                                   {"platforms", figures["platforms"]},
                                   {"since", since_}});
    last_ = &collected;
    last_figures_ = figures;
    return entry;
  }

 private:
  void describe_change(const Collected& collected, const Json& figures, Json& entry) {
    const auto differs = [&](const char* what) { return figures[what] != last_figures_[what]; };
    const bool is_alike = collected.point.settings == last_->point.settings;
    if (!is_alike) entry["changed"].push_back("settings");
    if (is_alike && collected.first_settings != last_->first_settings)
      entry["changed"].push_back("rejudged");
    for (const char* what : {"mode", "platforms", "questions"}) {
      if (differs(what)) entry["changed"].push_back(what);
    }
    if (!is_alike || differs("mode") || !(differs("platforms") || differs("questions"))) return;
    const Json step = step_between(workspace_, catalog_, last_->point, collected.point);
    if (!step.is_null()) entry["step"] = step;
    if (step.is_null() || step["questions"] == 0) since_ = collected.point.run.collection_id;
  }

  Workspace& workspace_;
  const Catalog& catalog_;
  const Collected* last_ = nullptr;
  Json last_figures_;
  std::string since_;  ///< The last collection that shared nothing with the one before.
};

}  // namespace

Json history_of(Workspace& workspace, const Catalog& catalog, const Run& run, const Json& report) {
  const auto collection_of = [](const Run& judging, const Json& figures) {
    return Json{{"run_id", judging.id},
                {"collected_at", figures["collected_at"]},
                {"partial", figures["partial"]},
                {"metrics", Json::array()}};
  };
  std::map<Key, std::pair<Run, Json>> collections;
  for (const Point& own : workspace.ledger().points_of(run.key)) {
    const std::vector<Collected> series = series_up_to(workspace.ledger(), own);
    Line line(workspace, catalog);
    for (const Collected& collected : series) {
      const Point& point = collected.point;
      if (point.json.empty()) continue;
      const Json figures = Json::parse(point.json);
      Json entry = {{"id", own.metric}};
      entry.update(line.add(collected, figures));
      collections.try_emplace(point.run.collection, point.run, collection_of(point.run, figures))
          .first->second.second["metrics"]
          .push_back(std::move(entry));
    }
  }
  const auto own = collections.extract(run.collection);
  std::vector<std::pair<Run, Json>> earlier;
  for (auto& [key, collection] : collections) earlier.push_back(std::move(collection));
  std::ranges::sort(earlier, is_collected_before, &std::pair<Run, Json>::first);
  Json history = Json::array();
  for (auto& [judging, collection] : earlier) history.push_back(std::move(collection));
  history.push_back(own.empty() ? collection_of(run, report) : std::move(own.mapped().second));
  return history;
}

}  // namespace sounding
