#include "app/runner.hpp"

#include "app/collect_stage.hpp"
#include "app/estimate.hpp"
#include "app/experiment_file.hpp"
#include "app/finish_run.hpp"
#include "app/freshness.hpp"
#include "app/printing_check.hpp"
#include "app/retention.hpp"
#include "base/log.hpp"
#include "base/system_errors.hpp"
#include "base/terms.hpp"
#include "base/text.hpp"
#include "collect/plan.hpp"
#include "config/question_weights.hpp"
#include "export/costs.hpp"
#include "export/run_files.hpp"
#include "host/services.hpp"
#include "judge/judge_calls.hpp"
#include "judge/judging_methods.hpp"
#include "ledger/team.hpp"
#include "team/worker_policy.hpp"
#include "workspace/clients.hpp"
#include "workspace/directories.hpp"
#include "workspace/later_tags.hpp"
#include "workspace/run_weights.hpp"
#include "workspace/series_checks.hpp"
#include "workspace/spending.hpp"

#include <random>

namespace sounding {
namespace fs = std::filesystem;
namespace {

/// As it is stored with its run.
Experiment pinned(Experiment experiment, const PluginSet& plugins) {
  const auto pin = [](const Instances& instances, std::vector<Step>& steps) {
    for (const auto& instance : instances) {
      const auto step = std::ranges::find(steps, instance->step.id, &Step::id);
      if (step != steps.end()) step->params = instance->pinned_params();
    }
  };
  pin(plugins.collectors, experiment.sources);
  pin(plugins.delegated, experiment.sources);
  pin(plugins.metrics, experiment.metrics);
  return experiment;
}

/// For a call that was made before its run existed.
void book(Ledger& ledger, const Run& run, Charge& charge) {
  ledger.put_charge(run.key, charge);
  if (run.client.empty()) return;
  change_spending(ledger, run.client, wall_time(), [&charge](Spending& spending) {
    spending.settled += charge.cost.value_or(0);
    spending.unknown_calls += charge.cost ? 0 : 1;
  });
}

bool always(const Step& /*collector*/) { return true; }
bool never(const Step& /*collector*/) { return false; }

}  // namespace

PluginSet Runner::plugins_for(const Experiment& experiment,
                              std::function<bool(const Step&)> has_work) const {
  if (with_workers && !workspace_.is_shared()) {
    throw InputError(Message("app.workers_need_postgres",
                             "workers need a PostgreSQL ledger: set SOUNDING_DATABASE_URL"));
  }
  check_client(workspace_, experiment.client);
  PluginSet plugins(experiment, catalog_, workspace_.shared_state(),
                    {std::move(has_work), with_workers});
  check_printing(plugins.reporters, experiment.browser);
  return plugins;
}

Json Runner::dry_run(const Experiment& experiment) const {
  const PluginSet plugins = plugins_for(experiment, always);
  return estimate(experiment, plugins);
}

RunReport Runner::start(const Experiment& experiment, std::vector<Charge> spent) {
  RunReport report = collect(experiment, std::move(spent));
  const Run run = workspace_.find_run(report.run_id);
  warn_of_slips(workspace_.ledger(), run);
  return follow_up(std::move(report), experiment, Reach::whole_series);
}

RunReport Runner::collect(const Experiment& experiment, std::vector<Charge> spent) {
  const PluginSet plugins = plugins_for(experiment, always);
  const Experiment exact = pinned(experiment, plugins);
  Ledger& ledger = workspace_.ledger();
  vouch_for(workspace_, exact);
  Run run = name_run(experiment);
  const auto lease = workspace_.lease(run.id, false);
  ledger.transaction([&] {
    ledger.add_run(run);
    ledger.put_document(run.key, "config", dump(exact.to_json()));
    ledger.put_document(run.key, "plugins", dump(describe_plugins(experiment, catalog_)));
    ledger.put_document(run.key, "questions", dump(experiment.questions));
    RunWeights::store(ledger, run, experiment.questions);
    store_methods(ledger, run, plugins);
    note_experiment_file(workspace_, run, experiment);
    if (!unused_edit.empty()) store_unused_edit(ledger, run, unused_edit);
    write_plan(ledger, run, experiment);
    for (Charge& charge : spent) book(ledger, run, charge);
  });
  return carry_out(run, exact, plugins, true);
}

RunReport Runner::rejudge(const std::string& run_name, Experiment analysis) {
  RunReport report = rejudge_alone(workspace_.find_run(run_name), analysis, true);
  analysis.id = report.experiment;
  return follow_up(std::move(report), analysis);
}

RunReport Runner::rejudge_alone(const Run& earlier, Experiment analysis, bool is_followed_up) {
  const auto records_lease = workspace_.lease(earlier.collection_id, true);
  check_client_of_rejudging(earlier, analysis.client);
  if (analysis.client.empty()) analysis.client = earlier.client;
  const Json tagged = std::move(analysis.questions);
  const bool brings_weights =
      !tagged.empty() && (has_weight(tagged.front()) || !analysis.file.empty());
  analysis.adopt_collection(workspace_.experiment_of(earlier));
  const PluginSet plugins = plugins_for(analysis, never);
  if (analysis.client == earlier.client && analysis.id == earlier.experiment) {
    add_tags(workspace_.ledger(), earlier, tagged);
    analysis.questions = workspace_.experiment_of(earlier).questions;
  }
  const Experiment exact = pinned(analysis, plugins);
  vouch_for(workspace_, exact);
  Run run = name_run(analysis);
  run.collection = earlier.collection;
  run.collection_id = earlier.collection_id;
  const auto lease = workspace_.lease(run.id, false);
  Ledger& ledger = workspace_.ledger();
  ledger.transaction([&] {
    ledger.add_run(run);
    ledger.put_document(run.key, "config", dump(exact.to_json()));
    ledger.put_document(run.key, "plugins", dump(describe_plugins(analysis, catalog_)));
    brings_weights ? RunWeights::store(ledger, run, tagged)
                   : RunWeights::copy(ledger, earlier, run);
    store_methods(ledger, run, plugins);
    note_experiment_file(workspace_, run, analysis);
  });
  return carry_out(run, exact, plugins, is_followed_up);
}

Json Runner::dry_rejudge(const Run& earlier, Experiment analysis) const {
  check_client_of_rejudging(earlier, analysis.client);
  analysis.adopt_collection(workspace_.experiment_of(earlier));
  const PluginSet plugins = plugins_for(analysis, never);
  JudgeCalls calls;
  for (const auto& judge : plugins.judges)
    calls[judge->step.id] = calls_needed(workspace_, earlier, *judge, plugins.models);
  return estimate(analysis, plugins, &calls);
}

Experiment Runner::analysis_of(const std::string& run_name, const Node& own_config) const {
  const Run run = workspace_.find_run(run_name);
  Experiment analysis =
      admit_experiment(workspace_, catalog_, own_config, workspace_.experiment_of(run),
                       [](const Plugin&, const Step&) { return false; });
  analysis.client = run.client;
  // Only a config that is read anew brings weights. In a run of release 1.0, these are tags.
  for (Json& question : analysis.questions) {
    if (has_weight(question)) question.erase("weight");
  }
  return analysis;
}

RunReport Runner::follow_up(RunReport report, const Experiment& experiment, Reach reach) {
  const Run run = workspace_.find_run(report.run_id);
  prune_after_run(workspace_, catalog_);
  if (run.collection == run.key)
    add_tags_to_earlier(workspace_.ledger(), run, experiment.questions);
  judge_others_alike(workspace_, catalog_, run, experiment, reach, halt_);
  if (report.awaits_sending) report = remake(run, &experiment.reporters);
  for (const auto& [other, reason] :
       refresh_outdated(workspace_, catalog_, [this](const Run&) { return !halt_.requested; })) {
    if (other.experiment == run.experiment)
      log::warn(
          Message("app.outdated_files", "the files of {} are outdated: {}", other.id, reason));
  }
  return report;
}

RunReport Runner::refresh(const std::string& run_name) {
  return remake(workspace_.find_run(run_name), nullptr);
}

RunReport Runner::remake(Run run, const std::vector<Step>* sending) {
  if (run.state == RunState::interrupted) run.state = RunState::running;
  // Shared, since a rejudging may be reading its records. Refreshes go one after another, so that
  // the last to write has read every review.
  const auto lease = workspace_.lease(run.id, true);
  const auto turn = workspace_.await_turn(run.id + "-files");
  Experiment experiment = workspace_.experiment_of(run);
  const Json browser = vouched_browser(workspace_, experiment);
  if (sending != nullptr) experiment.reporters = *sending;
  const PluginSet plugins =
      sending != nullptr
          ? plugins_for(experiment, never)
          : PluginSet(experiment, catalog_, workspace_.shared_state(), {.is_silent = true});
  Services owned(loop_, workspace_.root(), browser);
  export_beginning(workspace_, run, experiment);
  return finish_run(workspace_, catalog_, run, experiment, plugins, owned.offered());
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
          .started_at = iso_time(now),
          .client = experiment.client};
  const fs::path folder = (workspace_.root() / experiment.out / run.id).lexically_normal();
  std::error_code error;
  if (!fs::create_directories(folder, error)) {
    throw InputError(Message("app.cannot_make", "cannot make {}: {}", folder.string(),
                             system_reason(error.value())));
  }
  note_out_folder(workspace_.root(), folder.parent_path());
  run.directory = workspace_.short_name(folder).string();
  return run;
}

void Runner::gather(const Run& run, const Experiment& experiment, const PluginSet& plugins,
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
                     CrashQuarantine(workspace_.directory_of(run), run.id)};
  if (with_workers && experiment.budget) {
    ledger.transaction([&] { Team(ledger).open_account(run.key, spent); });
    context.budget.share(writer, run.key, "");
  }
  CollectStage stage(context, plugins, halt_, observer);
  on_stop_ = [&](Duration grace) { stage.stop(grace); };
  const Loop::Guard forget([this] { on_stop_ = {}; });
  if (halt_.requested) stage.stop({});
  loop_.run(stage.run());
  store_stops(ledger, run, stage.stops(), context.budget_reached, halt_.requested);
}

RunReport Runner::carry_out(Run run, const Experiment& experiment, const PluginSet& plugins,
                            bool is_followed_up) {
  Ledger& ledger = workspace_.ledger();
  fs::remove(workspace_.directory_of(run) / "DONE");
  run.state = RunState::running;
  ledger.transaction([&] { ledger.update_run(run); });
  export_beginning(workspace_, run, experiment);
  log::info(Message("app.running", "Running {} as {}", experiment.id, run.id));
  if (on_start) on_start(run);

  expire_before_run(ledger);

  workspace_.shared_state().writing_run = run.key;
  const Loop::Guard done_writing([this] { workspace_.shared_state().writing_run = 0; });
  Services owned(loop_, workspace_.root(), experiment.browser);
  gather(run, experiment, plugins, owned.offered());
  // Answers that were asked for have their questions' tags already, and imported ones get them.
  if (run.collection == run.key && !experiment.sources.empty()) {
    add_tags(ledger, run, experiment.questions);
    if (experiment.questions.empty()) warn_of_answers_weights(ledger, run);
  }
  RunReport report =
      finish_run(workspace_, catalog_, run, experiment, plugins, owned.offered(), is_followed_up);
  log::info(Message("app.ended", "{} is {}", run.id, term(report.state)));
  return report;
}

}  // namespace sounding
