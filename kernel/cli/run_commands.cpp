#include "base/log.hpp"
#include "base/os.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress_view.hpp"
#include "cli/report_view.hpp"
#include "cli/sample_config.hpp"
#include "config/resolve.hpp"
#include "run/runner.hpp"

#include <cmath>
#include <cstdlib>

namespace sounding::cli {
namespace {

/// What every command that runs something needs.
class Launcher {
 public:
  explicit Launcher(const Options& options)
      : workspace(options.workspace),
        catalog(Catalog::folders(options.plugin_dirs)),
        runner(workspace, catalog),
        options_(options) {
    if (!options.dry_run) log::also_write_to(workspace.root() / "logs/experiment.log");
  }

  Experiment with_out(Experiment experiment) const {
    if (!options_.out.empty()) experiment.out = options_.out;
    return experiment;
  }

  ExitCode start(const Node& config) {
    const Experiment experiment = with_out(resolve_experiment(config, catalog, workspace.root()));
    if (!options_.dry_run) return watch([&] { return runner.start(experiment); });
    const Json plan = runner.dry_run(experiment);
    options_.wants_json() ? print_json(plan) : print_plan(plan);
    return complete;
  }

  /// Runs with progress shown and Ctrl-C handled, then prints the result.
  ExitCode watch(const std::function<Json()>& work) {
    Json report;
    {
      ProgressView view;
      runner.observer = [&](const Progress& progress) { view.show(progress); };
      const os::StopSignals signals([this](int number) { on_signal(number); });
      report = work();
    }
    options_.wants_json() ? print_json(brief_of(report)) : print_report(report);
    return report["state"] == "complete" ? complete : incomplete;
  }

  Workspace workspace;
  Catalog catalog;
  Runner runner;

 private:
  void on_signal(int number) {
    const auto now = std::chrono::steady_clock::now();
    if (first_signal_ == 0) {
      first_signal_ = number;
      first_signal_at_ = now;
      runner.request_stop(seconds(options_.grace_s));
      log::warn("stopping: calls in flight get {:g} s. Press Ctrl-C again to stop at once.",
                options_.grace_s);
      return;
    }
    // timeout(1) and some supervisors deliver one signal twice: to the process and to its group.
    if (number == first_signal_ && now - first_signal_at_ < std::chrono::milliseconds(20)) return;
    log::set_footer("");
    log::warn("stopped. The answers received are kept, and `sounding resume` goes on from here.");
    if (options_.wants_json()) print_json_error("stopped");
    std::fflush(stdout);
    std::_Exit(incomplete);
  }

  const Options& options_;
  int first_signal_ = 0;
  std::chrono::steady_clock::time_point first_signal_at_;
};

}  // namespace

ExitCode run(const Options& options) {
  return Launcher(options).start(load_experiment(options.config));
}

ExitCode sample_run(const Options& options) {
  return Launcher(options).start(sample_config(options));
}

ExitCode resume(const Options& options) {
  if (options.budget && std::isnan(*options.budget)) throw InputError("--budget must be a number");
  Launcher launcher(options);
  return launcher.watch([&] { return launcher.runner.resume(options.run, options.budget); });
}

ExitCode rejudge(const Options& options) {
  Launcher launcher(options);
  Workspace& workspace = launcher.workspace;
  const bool names_a_run = !std::filesystem::is_regular_file(options.config) &&
                           options.config.find("run-") != std::string::npos;
  const Experiment analysis =
      launcher.with_out(names_a_run ? workspace.experiment_of(workspace.find_run(options.config))
                                    : resolve_analysis(load_experiment(options.config),
                                                       launcher.catalog, workspace.root()));
  return launcher.watch([&] { return launcher.runner.rejudge(options.run, analysis); });
}

}  // namespace sounding::cli
