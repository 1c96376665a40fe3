// How a Runner takes up a run, with the others over the same records.
#include "base/log.hpp"
#include "ledger/team.hpp"
#include "run/conclusion.hpp"
#include "run/judging_methods.hpp"
#include "run/plan.hpp"
#include "run/runner.hpp"
#include "team/trust.hpp"

namespace sounding {
namespace {

void add_search_price(Experiment& experiment, std::optional<double> price) {
  for (std::vector<Step>* steps : {&experiment.platforms, &experiment.models}) {
    for (Step& step : *steps) {
      if (step.price && !step.price->search) step.price->search = price;
    }
  }
}

void outdate_rejudgings(Ledger& ledger, const Run& collection) {
  ledger.transaction([&] {
    for (const Run& other : ledger.judgings_of(collection.key)) {
      if (other.key != collection.key) ledger.outdate(other.key, Outdated::figures);
    }
  });
}

}  // namespace

Json Runner::resume(const std::string& run_name, std::optional<double> budget,
                    const Node& own_config, std::optional<double> search_price) {
  const Run run = workspace_.find_run(run_name);
  Ledger& ledger = workspace_.ledger();
  const bool gains_records = has_open_samples(ledger, run, workspace_.experiment_of(run));
  // The run that was asked for goes on even if another over the same records cannot.
  const auto resume_too = [&](const Run& other) {
    try {
      if (!halt_.requested) resume_alone(other, {}, own_config, search_price);
    } catch (const InputError& error) {
      log::warn("{} was not resumed: {}", other.id, error.what());
    }
  };
  if (gains_records && run.collection != run.key)
    resume_too(workspace_.find_run(run.collection_id));
  Json report = resume_alone(run, budget, own_config, search_price);
  on_start = nullptr;
  for (const Run& other : gains_records ? ledger.judgings_of(run.collection) : std::vector<Run>()) {
    if (other.key != run.key && other.key != run.collection && has_ended(other) &&
        !was_cut_short(ledger, other))
      resume_too(other);
  }
  return follow_up(std::move(report), analysis_of(run.id, own_config));
}

Json Runner::resume_alone(const Run& run, std::optional<double> budget, const Node& own_config,
                          std::optional<double> search_price) {
  const auto lease = workspace_.lease(run.id, false);
  const auto records_lease =
      run.collection == run.key ? nullptr : workspace_.lease(run.collection_id, true);
  Experiment stored = workspace_.experiment_of(run);
  Ledger& ledger = workspace_.ledger();
  if (budget) stored.budget = budget;
  add_search_price(stored, search_price);
  const auto has_work = [&](const Step& collector) {
    return run.collection == run.key && ledger.count_open_samples(run.key, collector.id) > 0;
  };
  const Experiment experiment = admit_experiment(
      workspace_, catalog_, own_config, stored, [&](const Plugin& plugin, const Step& step) {
        return has_work(step) && !(with_workers && can_be_delegated(plugin));
      });
  const Cast cast = cast_for(experiment, has_work);
  ledger.transaction([&] {
    ledger.put_document(run.key, "config", dump(stored.to_json()));
    note_mixed_methods(ledger, run, cast);
    ledger.outdate(run.key, Outdated::files);
    for (const Key attempt : ledger.unended_attempts(run.key)) ledger.drop_attempt(attempt);
    if (!workspace_.is_shared() || with_workers) return;
    for (const Step* step : experiment.collectors()) Team(ledger).withdraw_all(run.key, step->id);
  });
  const bool collects = !cast.collectors.empty() || !cast.delegated.empty();
  if (collects) outdate_rejudgings(ledger, run);  // Now too, since this process may die.
  Json report = carry_out(run, experiment, cast);
  if (collects) outdate_rejudgings(ledger, run);
  return report;
}

}  // namespace sounding
