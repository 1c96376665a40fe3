#include "run/runner.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "ledger/team.hpp"
#include "run/conclusion.hpp"
#include "run/costs.hpp"
#include "run/estimate.hpp"
#include "run/experiment_file.hpp"
#include "run/export.hpp"
#include "run/gathering.hpp"
#include "run/judging_methods.hpp"
#include "run/plan.hpp"
#include "run/retention.hpp"
#include "run/services.hpp"
#include "team/trust.hpp"

#include <random>

namespace sounding {
namespace fs = std::filesystem;
namespace {

/// With each source's parameters as exact as its plugin made them, so that `resume` does the same.
Experiment pinned(Experiment experiment, const Cast& cast) {
  for (const Instances* part : {&cast.collectors, &cast.delegated}) {
    for (const auto& instance : *part) {
      const auto source = std::ranges::find(experiment.sources, instance->step.id, &Step::id);
      if (source != experiment.sources.end())
        source->params.update(instance->traits.value("pins", Json::object()));
    }
  }
  return experiment;
}

bool always(const Step& /*collector*/) { return true; }
bool never(const Step& /*collector*/) { return false; }

}  // namespace

Cast Runner::cast_for(const Experiment& experiment,
                      std::function<bool(const Step&)> has_work) const {
  if (with_workers && !workspace_.is_shared()) {
    throw InputError("workers need a PostgreSQL ledger: set SOUNDING_DATABASE_URL");
  }
  return {experiment, catalog_, workspace_.store(), {std::move(has_work), with_workers}};
}

Json Runner::dry_run(const Experiment& experiment) const {
  const Cast cast = cast_for(experiment, always);
  return estimate(experiment, cast);
}

Json Runner::start(const Experiment& experiment, std::vector<Charge> spent) {
  const Cast cast = cast_for(experiment, always);
  const Experiment exact = pinned(experiment, cast);
  Ledger& ledger = workspace_.ledger();
  vouch_for(workspace_, exact);
  Run run = name_run(experiment);
  const auto lease = workspace_.lease(run.id, false);
  ledger.transaction([&] {
    ledger.add_run(run);
    ledger.put_document(run.key, "config", dump(exact.to_json()));
    ledger.put_document(run.key, "plugins", dump(describe_plugins(experiment, catalog_)));
    ledger.put_document(run.key, "questions", dump(experiment.questions));
    store_methods(ledger, run, cast);
    note_experiment_file(workspace_, run, experiment);
    write_plan(ledger, run, experiment);
    for (Charge& charge : spent) ledger.put_charge(run.key, charge);
  });
  return carry_out(run, exact, cast);
}

Json Runner::resume(const std::string& run_name, std::optional<double> budget,
                    const Node& own_config, std::optional<double> search_price) {
  const Run run = workspace_.find_run(run_name);
  const auto lease = workspace_.lease(run.id, false);
  const auto records_lease =
      run.collection == run.key ? nullptr : workspace_.lease(run.collection_id, true);
  Experiment stored = workspace_.experiment_of(run);
  Ledger& ledger = workspace_.ledger();
  if (budget) stored.budget = budget;
  for (std::vector<Step>* steps : {&stored.platforms, &stored.models}) {
    for (Step& step : *steps) {
      if (step.price && !step.price->search) step.price->search = search_price;
    }
  }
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
    for (const Key attempt : ledger.unended_attempts(run.key)) ledger.drop_attempt(attempt);
    if (!workspace_.is_shared() || with_workers) return;
    for (const Step* step : experiment.collectors()) Team(ledger).withdraw_all(run.key, step->id);
  });
  return carry_out(run, experiment, cast);
}

Json Runner::rejudge(const std::string& run_name, Experiment analysis) {
  const Run earlier = workspace_.find_run(run_name);
  const auto records_lease = workspace_.lease(earlier.collection_id, true);
  analysis.adopt_collection(workspace_.experiment_of(earlier));
  const Cast cast = cast_for(analysis, never);
  vouch_for(workspace_, analysis);
  Run run = name_run(analysis);
  run.collection = earlier.collection;
  run.collection_id = earlier.collection_id;
  const auto lease = workspace_.lease(run.id, false);
  Ledger& ledger = workspace_.ledger();
  ledger.transaction([&] {
    ledger.add_run(run);
    ledger.put_document(run.key, "config", dump(analysis.to_json()));
    ledger.put_document(run.key, "plugins", dump(describe_plugins(analysis, catalog_)));
    store_methods(ledger, run, cast);
    note_experiment_file(workspace_, run, analysis);
  });
  return carry_out(run, analysis, cast);
}

Json Runner::dry_rejudge(const Run& earlier, Experiment analysis) const {
  analysis.adopt_collection(workspace_.experiment_of(earlier));
  std::int64_t records = 0;
  for (const Count& count : workspace_.ledger().counts(earlier))
    records += count.status == "ok" ? count.count : 0;
  const Cast cast = cast_for(analysis, never);
  Json plan = estimate(analysis, cast, records);
  // A judge with a key of its own calls a service that is not metered here.
  if (std::ranges::any_of(cast.judges,
                          [](const auto& judge) { return !judge->callee.secrets.empty(); })) {
    for (const char* unknown : {"calls", "estimated_cost_rmb", "worst_cost_rmb"})
      plan[unknown] = nullptr;
  }
  return plan;
}

Experiment Runner::analysis_of(const std::string& run_name) const {
  return admit_experiment(workspace_, catalog_, {},
                          workspace_.experiment_of(workspace_.find_run(run_name)),
                          [](const Plugin&, const Step&) { return false; });
}

Json Runner::refresh(const std::string& run_name) {
  const Run run = workspace_.find_run(run_name);
  // Shared, since a rejudging may be reading its records. Refreshes go one after another, so that
  // the last to write has read every review.
  const auto lease = workspace_.lease(run.id, true);
  const auto turn = workspace_.await_turn(run.id + "-files");
  const Experiment experiment = workspace_.experiment_of(run);
  const Cast cast(experiment, catalog_, workspace_.store(), {.is_silent = true});
  Services owned(loop_, workspace_.root(), experiment.browser);
  export_beginning(workspace_, run, experiment);
  return conclude(workspace_, catalog_, run, experiment, cast, owned.offered());
}

void Runner::request_stop(Duration grace) {
  halt_.requested = true;
  loop_.post([this, grace] {
    if (on_stop_) on_stop_(grace);
  });
}

Run Runner::name_run(const Experiment& experiment) const {
  const std::int64_t now = unix_ms(loop_.now());
  Run run{.id = fmt::format("run-{}-{:06x}", format_time(now, "%Y%m%d-%H%M%S"),
                            std::random_device()() & 0xFFFFFFU),
          .experiment = experiment.id,
          .started_at = iso_time(now)};
  const fs::path folder = (workspace_.root() / experiment.out / run.id).lexically_normal();
  std::error_code error;
  if (!fs::create_directories(folder, error)) {
    throw InputError(fmt::format("cannot make {}: {}", folder.string(), error.message()));
  }
  const fs::path inside = folder.lexically_relative(workspace_.root());
  run.directory = (*inside.begin() == ".." ? folder : inside).string();
  return run;
}

Json Runner::gather(const Run& run, const Experiment& experiment, const Cast& cast,
                    LoopServices& services) {
  Ledger& ledger = workspace_.ledger();
  const double spent = committed_cost(ledger, run);
  LedgerWriter writer(loop_, ledger.connect());
  RunContext context{run,
                     experiment,
                     loop_,
                     services,
                     ledger,
                     writer,
                     halt_,
                     Budget(loop_, experiment.budget, spent),
                     Suspects(workspace_.directory_of(run), run.id)};
  if (with_workers && experiment.budget) {
    ledger.transaction([&] { Team(ledger).open_account(run.key, spent); });
    context.budget.share(writer, run.key, "");
  }
  Gathering gathering(context, cast, halt_, observer);
  on_stop_ = [&](Duration grace) { gathering.stop(grace); };
  const Loop::Guard forget([this] { on_stop_ = {}; });
  if (halt_.requested) gathering.stop({});
  loop_.run(gathering.run());
  return {{"notices", gathering.notices()}, {"budget_reached", context.budget_reached}};
}

Json Runner::carry_out(Run run, const Experiment& experiment, const Cast& cast) {
  Ledger& ledger = workspace_.ledger();
  fs::remove(workspace_.directory_of(run) / "DONE");
  run.state = "running";
  ledger.transaction([&] { ledger.update_run(run); });
  export_beginning(workspace_, run, experiment);
  log::info("Running {} as {}", experiment.id, run.id);
  if (on_start) on_start(run);
  if (const std::int64_t removed = expire_records(ledger); removed > 0) {
    log::info(
        "Removed {} expired record(s) from the ledger. `sounding prune` removes them from exported "
        "files.",
        removed);
  }

  Services owned(loop_, workspace_.root(), experiment.browser);
  const std::string stops = dump(gather(run, experiment, cast, owned.offered()));
  ledger.transaction([&] { ledger.put_document(run.key, "stops", stops); });
  Json report = conclude(workspace_, catalog_, run, experiment, cast, owned.offered());
  log::info("{} is {}", run.id, report.value("state", ""));
  return report;
}

}  // namespace sounding
