#include "app/estimate.hpp"
#include "app/finish_run.hpp"
#include "app/freshness.hpp"
#include "app/judge_alike.hpp"
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/launcher.hpp"
#include "cli/output.hpp"
#include "cli/report_view.hpp"
#include "config/rejudged_questions.hpp"
#include "config/resolve.hpp"
#include "export/costs.hpp"
#include "workspace/clients.hpp"
#include "workspace/later_tags.hpp"
#include "workspace/series.hpp"

namespace sounding::cli {
namespace {

Experiment analysis_named(const std::string& name, Launcher& launcher) {
  Workspace& workspace = launcher.workspace;
  if (!std::filesystem::is_regular_file(name) &&
      (name.find("run-") != std::string::npos || names_a_recent_run(name)))
    return Runner(workspace, launcher.catalog).analysis_of(name);
  const Node root = load_experiment(name);
  Experiment analysis = resolve_analysis(root, launcher.catalog, workspace.root());
  analysis.questions = questions_for_rejudging(root, launcher.catalog, workspace.root());
  return analysis;
}

/// `rejudge --all`: one price and one budget for a whole series.
class SeriesRejudging {
 public:
  SeriesRejudging(const Options& options, Launcher& launcher, const Experiment& analysis)
      : options_(options),
        launcher_(launcher),
        analysis_(of_its_series(without_senders(analysis, launcher.catalog))),
        collections_(collections_for(launcher.workspace, launcher.catalog, analysis_)) {
    check_client(launcher.workspace, analysis_.client);
    if (!collections_.alike.empty() || !collections_.unlike.empty()) return;
    throw InputError(
        analysis_.client.empty()
            ? Message("cli.no_series",
                      "the workspace has no answers of the experiment '{}' that were judged for "
                      "what this config judges. `sounding rejudge RUN` takes any one run.",
                      analysis_.id)
            : Message("cli.no_series_for_client",
                      "the workspace has no answers of the experiment '{}' for the client '{}' "
                      "that were judged for what this config judges. `sounding rejudge RUN` takes "
                      "any one run.",
                      analysis_.id, analysis_.client));
  }

  ExitCode run() {
    const Json plan = make_plan();
    if (options_.dry_run) {
      if (!options_.wants_json()) print_line(extent());
      launcher_.show_plan(plan);
      return complete;
    }
    log::info(plan["calls"] == 0 ? extent() : sentences(extent(), rejudging_cost_text(plan)));
    Stopper stopper(options_);
    if ((plan["calls"] != 0 || !joining().empty()) && !options_.yes && stopper.can_ask() &&
        !stopper.user_agrees(Message("cli.ask_to_go_on", "Go on?")))
      throw InputError(Message("cli.not_judged", "nothing was judged"));
    join_series();
    Json briefs = Json::array();
    const ExitCode code = rejudge_each(stopper, briefs);
    refresh_outdated(launcher_.workspace, launcher_.catalog);
    if (options_.wants_json()) print_json(briefs);
    return code;
  }

 private:
  /// A config that collects nothing and has no id is meant for the latest run's series.
  Experiment of_its_series(Experiment analysis) const {
    if (analysis.id.empty()) analysis.id = std::filesystem::path(analysis.file).stem().string();
    if (!analysis.id.empty()) return analysis;
    const Run latest = launcher_.workspace.find_run("latest");
    analysis.id = latest.experiment;
    if (analysis.client.empty()) analysis.client = latest.client;
    return analysis;
  }

  /// The collections that have no client, where the config has one.
  std::vector<std::string> joining() const {
    std::vector<std::string> ids;
    for (const std::vector<Run>* runs : {&collections_.alike, &collections_.unlike}) {
      for (const Run& run : *runs) {
        if (run.client.empty() && !analysis_.client.empty()) ids.push_back(run.id);
      }
    }
    return ids;
  }

  Message extent() const {
    Message words = Message("cli.extent", "{} of the {} collection(s) of '{}' need judging again.",
                            collections_.unlike.size(),
                            collections_.unlike.size() + collections_.alike.size(), analysis_.id);
    if (const auto ids = joining(); !ids.empty())
      words += Message("cli.joining", " These have no client, and become those of '{}': {}.",
                       analysis_.client, listed(ids));
    return words;
  }

  Json make_plan() const {
    const Runner runner(launcher_.workspace, launcher_.catalog);
    std::vector<Json> plans;
    Json ids = Json::array();
    for (const Run& run : collections_.unlike) {
      plans.push_back(runner.dry_rejudge(run, analysis_));
      ids.push_back(run.id);
    }
    Json plan = sum_of_plans(analysis_, plans);
    plan["runs"] = ids;
    plan["joining"] = joining();
    return plan;
  }

  /// Those from before the config named a client, or had its tags, become part of its series.
  void join_series() {
    Ledger& ledger = launcher_.workspace.ledger();
    for (std::vector<Run>* runs : {&collections_.alike, &collections_.unlike}) {
      for (Run& run : *runs) {
        if (run.client.empty() && !analysis_.client.empty())
          assign_client(ledger, run, analysis_.client);
        if (run.client == analysis_.client) add_tags(ledger, run, analysis_.questions);
      }
    }
    analysis_.questions.clear();
  }

  ExitCode rejudge_each(Stopper& stopper, Json& briefs) {
    ExitCode code = complete;
    for (const Run& run : collections_.unlike) {
      if (stopper.is_stopped()) return incomplete;
      const RunReport report = launcher_.carry_out(
          [&](Runner& runner) { return runner.rejudge_alone(run, analysis_); }, stopper);
      launcher_.show_one_of(briefs, report);
      if (report.summary.failed_verdicts > 0) code = incomplete;
      Ledger& ledger = launcher_.workspace.ledger();
      const Run made = launcher_.workspace.find_run(report.run_id);
      if (was_cut_short(ledger, made)) return incomplete;  // The next would fare no better.
      if (auto& budget = analysis_.budget)
        budget = std::max(0.0, *budget - committed_cost(ledger, made));
    }
    return code;
  }

  const Options& options_;
  Launcher& launcher_;
  Experiment analysis_;
  Alikeness collections_;
};

}  // namespace

ExitCode rejudge(const Options& options) {
  if (options.run.empty() && !options.all)
    throw InputError(Message("cli.nothing_to_rejudge", "name a RUN, or give --all. See --help."));
  Launcher launcher(options);
  const Experiment analysis = launcher.with_out(analysis_named(options.config, launcher));
  if (options.all) return SeriesRejudging(options, launcher, analysis).run();
  if (!options.dry_run)
    return launcher.watch([&](Runner& runner) { return runner.rejudge(options.run, analysis); });
  const Run run = launcher.workspace.find_run(options.run);
  launcher.show_plan(Runner(launcher.workspace, launcher.catalog).dry_rejudge(run, analysis));
  return complete;
}

}  // namespace sounding::cli
