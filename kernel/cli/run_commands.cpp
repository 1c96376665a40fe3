#include "base/log.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress_view.hpp"
#include "cli/report_view.hpp"
#include "cli/sample_config.hpp"
#include "cli/stopper.hpp"
#include "config/resolve.hpp"
#include "run/runner.hpp"

#include <charconv>
#include <cmath>

namespace sounding::cli {
namespace {

Duration read_interval(const std::string& text) {
  const std::map<std::string, double> seconds_in{{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  double count = 0;
  const char* end = text.data() + text.size();
  const auto unit = seconds_in.find({std::from_chars(text.data(), end, count).ptr, end});
  const double total = unit == seconds_in.end() ? 0 : count * unit->second;
  if (total >= 1 && total <= 366 * 86400) return seconds(total);
  throw InputError(fmt::format(
      "--every takes a time from 1s to 366d, such as 30s, 10m, 6h or 1d, not '{}'", text));
}

/// What every command that runs something needs.
class Launcher {
 public:
  using Work = std::function<Json(Runner&)>;

  explicit Launcher(const Options& options)
      : workspace(options.workspace),
        catalog(Catalog::folders(options.plugin_dirs)),
        options_(options) {
    if (!options.dry_run) log::also_write_to(workspace.root() / "logs/experiment.log");
  }

  Experiment with_out(Experiment experiment) const {
    if (!options_.out.empty()) experiment.out = options_.out;
    return experiment;
  }

  ExitCode start(const Node& config) {
    const Experiment experiment = with_out(resolve_experiment(config, catalog, workspace.root()));
    const Work run = [&](Runner& runner) { return runner.start(experiment); };
    if (!options_.every.empty()) return repeat(read_interval(options_.every), run);
    if (!options_.dry_run) return watch(run);
    Runner runner(workspace, catalog);
    runner.with_workers = options_.with_workers;
    const Json plan = runner.dry_run(experiment);
    options_.wants_json() ? print_json(plan) : print_plan(plan);
    return complete;
  }

  /// Runs with progress shown and Ctrl-C handled, then prints the result.
  ExitCode watch(const Work& work) {
    Stopper stopper(options_);
    const Json report = carry_out(work, stopper);
    options_.wants_json() ? print_json(brief_of(report)) : print_report(report);
    return report["state"] == "complete" ? complete : incomplete;
  }

  Workspace workspace;
  Catalog catalog;

 private:
  Json carry_out(const Work& work, Stopper& stopper) {
    ProgressView view;
    Runner runner(workspace, catalog);
    runner.with_workers = options_.with_workers;
    runner.observer = [&](const Progress& progress) { view.show(progress); };
    const Loop::Guard stoppable =
        stopper.stops([&](Duration grace) { runner.request_stop(grace); });
    return work(runner);
  }

  /// Runs begin at multiples of the interval from the first. One that fails does not end the rest.
  ExitCode repeat(Duration interval, const Work& work) {
    Stopper stopper(options_);
    const Instant first = wall_time();
    Json briefs = Json::array();
    ExitCode code = complete;
    for (int made = 1;; ++made) {
      try {
        const Json report = carry_out(work, stopper);
        options_.wants_json() ? briefs.push_back(brief_of(report)) : print_report(report);
        code = report["state"] == "complete" ? complete : incomplete;
      } catch (const std::exception& error) {
        if (made == 1) throw;
        log::write(log::Level::error, error.what());
        code = failure;
      }
      std::fflush(stdout);
      if (made == options_.times || stopper.is_stopped()) break;
      const Instant next = first + interval * ((wall_time() - first) / interval + 1);
      log::info("The next run is at {}", iso_time(unix_ms(next)));
      if (!stopper.sleep_until(next)) break;
    }
    if (options_.wants_json()) print_json(briefs);
    return code;
  }

  const Options& options_;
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
  if (options.search_price && std::isnan(*options.search_price))
    throw InputError("--search-price must be a number");
  const Node config = options.config.empty() ? Node() : load_experiment(options.config);
  Launcher launcher(options);
  return launcher.watch([&](Runner& runner) {
    return runner.resume(options.run, options.budget, config, options.search_price);
  });
}

ExitCode rejudge(const Options& options) {
  Launcher launcher(options);
  Workspace& workspace = launcher.workspace;
  const bool names_a_run =
      !std::filesystem::is_regular_file(options.config) &&
      (options.config.find("run-") != std::string::npos || names_a_recent_run(options.config));
  const Experiment analysis = launcher.with_out(
      names_a_run
          ? Runner(workspace, launcher.catalog).analysis_of(options.config)
          : resolve_analysis(load_experiment(options.config), launcher.catalog, workspace.root()));
  return launcher.watch([&](Runner& runner) { return runner.rejudge(options.run, analysis); });
}

}  // namespace sounding::cli
