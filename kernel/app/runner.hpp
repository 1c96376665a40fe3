#pragma once

#include "app/judge_alike.hpp"
#include "loader/catalog.hpp"
#include "scheduling/run_context.hpp"
#include "workspace/workspace.hpp"

#include <functional>
#include <string>

namespace sounding {

struct PluginSet;

/// The pipeline, as front ends use it. Each way of starting gives
/// the run's report, as Workspace::whole_report_of() does, and throws InputError only before
/// anything is sent. Afterwards it brings the other runs that this one bears on up to date.
class Runner {
 public:
  Runner(Workspace& workspace, const Catalog& catalog) : workspace_(workspace), catalog_(catalog) {}

  /// Makes every check that start() does, and gives the plan.
  Json dry_run(const Experiment& experiment) const;

  /// `spent` is what was paid for before the run, and belongs in its costs.
  RunReport start(const Experiment& experiment, std::vector<Charge> spent = {});

  /// A `budget` replaces the run's own, and includes what is already spent. For a teammate's run,
  /// `own_config` says what this machine allows beyond its presets. A `search_price` completes the
  /// prices that have none. A partial collection and its rejudgings are resumed together.
  RunReport resume(const std::string& run_name, std::optional<double> budget,
                   const Node& own_config = {}, std::optional<double> search_price = {});

  /// A new run that applies `analysis`'s judges, metrics and reporters to an earlier one's records.
  /// Those gain the tags of its questions.
  RunReport rejudge(const std::string& run_name, Experiment analysis);

  /// The same, leaving all other runs as they are.
  RunReport rejudge_alone(const Run& earlier, Experiment analysis, bool is_followed_up = false);

  /// Makes every check that rejudge() does, and gives the plan.
  Json dry_rejudge(const Run& earlier, Experiment analysis) const;

  /// Another run's experiment, as the `analysis` of a rejudging.
  Experiment analysis_of(const std::string& run_name, const Node& own_config = {}) const;

  /// Makes an ended run's figures and files again from the ledger, asking and sending nothing.
  RunReport refresh(const std::string& run_name);

  /// Stops sending, and gives calls in flight this long. Any thread may call it.
  void request_stop(Duration grace);

  /// Called a few times a second while the ledger fills.
  std::function<void(const Progress&)> observer;

  /// Called once the run is in the ledger, before anything is sent.
  std::function<void(const Run&)> on_start;

  /// Whether platforms, and sources that use a login, are left to the team's workers.
  bool with_workers = false;

  /// Why the experiment is not what its file now says, if it is not. A new run keeps it as a
  /// notice.
  Message unused_edit;

 private:
  PluginSet plugins_for(const Experiment& experiment,
                        std::function<bool(const Step&)> has_work) const;
  RunReport collect(const Experiment& experiment, std::vector<Charge> spent);
  void resume_rejudgings(const Run& named, const Node& own_config);
  RunReport resume_alone(const Run& run, std::optional<double> budget, const Node& own_config,
                         std::optional<double> search_price, bool sends = true);
  RunReport follow_up(RunReport report, const Experiment& experiment, Reach reach = Reach::earlier);
  Run name_run(const Experiment& experiment) const;
  RunReport carry_out(Run run, const Experiment& experiment, const PluginSet& plugins,
                      bool is_followed_up = false);
  /// Makes a run's figures and files again. It sends only if given the reporters to use, since
  /// those that a ledger holds are not trusted with keys.
  RunReport remake(Run run, const std::vector<Step>* sending);
  void gather(const Run& run, const Experiment& experiment, const PluginSet& plugins,
              LoopServices& services);

  Workspace& workspace_;
  const Catalog& catalog_;
  Loop loop_;
  Halt halt_;
  std::function<void(Duration)> on_stop_;
};

}  // namespace sounding
