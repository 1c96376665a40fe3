#include "app/extended_judging.hpp"

#include "app/experiment_file.hpp"
#include "app/judge_alike.hpp"
#include "app/runner.hpp"
#include "formats/additions.hpp"
#include "formats/schema.hpp"

namespace sounding {
namespace {

/// Whether `later` is `earlier`, perhaps with more in its lists and maps.
bool has_only_gained(const Json& later, const Json& earlier) {
  if (later.type() != earlier.type() || !earlier.is_structured()) return later == earlier;
  if (earlier.is_array()) return lacking_in(later, earlier).is_null();
  const auto keeps = [&](const auto& member) {
    return later.contains(member.key()) && has_only_gained(later[member.key()], member.value());
  };
  const auto is_new_setting = [&](const auto& member) {
    return !earlier.contains(member.key()) && member.value().is_primitive();
  };
  const auto [before, after] = std::pair(earlier.items(), later.items());
  return std::all_of(before.begin(), before.end(), keeps) &&
         std::none_of(after.begin(), after.end(), is_new_setting);
}

bool extends(const Experiment& later, const Experiment& earlier) {
  const auto apart_from_params = [](Experiment experiment) {
    for (Step& judge : experiment.judges) judge.params.clear();
    // These say nothing of how records are judged.
    experiment.reporters.clear();
    experiment.browser = {};
    experiment.budget.reset();
    return experiment.to_json();
  };
  return apart_from_params(later) == apart_from_params(earlier) &&
         std::ranges::equal(later.judges, earlier.judges, has_only_gained, &Step::params,
                            &Step::params);
}

Run newest_extension(Workspace& workspace, const Run& run) {
  const Experiment own = workspace.experiment_of(run);
  for (const Run& other : workspace.runs()) {
    if (other.key == run.key) break;
    if (other.collection == run.collection && has_ended(other) &&
        extends(workspace.experiment_of(other), own)) {
      return other;
    }
  }
  return run;
}

}  // namespace

ExtendedJudging extend_judging(Workspace& workspace, const Catalog& catalog, const Run& run,
                               const Json& additions) {
  const Run base = newest_extension(workspace, run);
  Experiment analysis = Runner(workspace, catalog).analysis_of(base.id);
  bool has_gained = false;
  for (const auto& [id, added] : additions.items()) {
    const auto judge = std::ranges::find(analysis.judges, id, &Step::id);
    if (judge == analysis.judges.end())
      throw InputError(Message("app.no_judge_in_run", "{} has no judge '{}'", run.id, id));
    // Single values name files, keys, models and addresses, which are the user's to choose.
    if (!added.is_object() || !std::ranges::all_of(added, &Json::is_structured))
      throw InputError(
          Message("app.only_lists", "a command can add only to the lists and maps of a judge"));
    if (lacking_in(judge->params, added).is_null()) continue;
    has_gained = true;
    Json schema = catalog.require(PluginKind::judge, judge->type).params;
    schema.erase("required");
    conform(parse_yaml(dump(added), ""), schema,
            Message("app.params_of_judge", "the params of the judge '{}'", id));
    add_to(judge->params, added);
  }
  if (!has_gained) return {base, std::nullopt};
  analysis = without_senders(std::move(analysis), catalog);
  analysis.file = noted_experiment_file(workspace, base).string();
  analysis.questions.clear();  // So that the run's own weights stay.
  return {base, std::move(analysis)};
}

}  // namespace sounding
