#include "base/log.hpp"
#include "base/system_errors.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/launcher.hpp"
#include "cli/output.hpp"
#include "cli/reloaded_experiment.hpp"
#include "cli/sample_config.hpp"
#include "config/resolve.hpp"
#include "config/schedule.hpp"

#include <cmath>

namespace sounding::cli {
namespace {

Duration read_interval(const std::string& text) {
  if (const std::optional<Duration> interval = interval_in(text)) return *interval;
  throw InputError(
      Message("cli.bad_interval",
              "--every takes a time from 1s to 366d, such as 30s, 10m, 6h or 1d, not '{}'", text));
}

/// Runs begin at multiples of the interval from the first. One that fails does not end the rest.
ExitCode repeat(const Options& options, Launcher& launcher, const Experiment& first) {
  const Duration interval = read_interval(options.every);
  ReloadedExperiment experiment(launcher, options, first);
  const Launcher::Work work = [&](Runner& runner) {
    runner.unused_edit = experiment.unused_edit();
    return runner.start(experiment.current());
  };
  Stopper stopper(options);
  Instant due = wall_time();
  Json briefs = Json::array();
  ExitCode code = complete;
  for (int made = 1;; ++made) {
    try {
      code = launcher.show_one_of(briefs, launcher.carry_out(work, stopper));
    } catch (const std::exception& error) {
      if (made == 1) throw;
      log::error(reason_of(error));
      code = failure;
    }
    if (made == options.times || stopper.is_stopped()) break;
    due = std::min(due, wall_time());  // The clock may have been set back.
    due += interval * ((wall_time() - due) / interval + 1);
    log::info(Message("cli.next_run", "The next run is at {}", iso_time(unix_ms(due))));
    if (!stopper.sleep_until(due)) break;
    experiment.reload();
  }
  if (options.wants_json()) print_json(briefs);
  return code;
}

ExitCode start(const Options& options, const Node& config) {
  Launcher launcher(options);
  const Experiment experiment =
      launcher.with_out(resolve_experiment(config, launcher.catalog, launcher.workspace.root()));
  if (!options.every.empty()) return repeat(options, launcher, experiment);
  if (!options.dry_run)
    return launcher.watch([&](Runner& runner) { return runner.start(experiment); });
  Runner runner(launcher.workspace, launcher.catalog);
  runner.with_workers = options.with_workers;
  launcher.show_plan(runner.dry_run(experiment));
  return complete;
}

}  // namespace

ExitCode run(const Options& options) { return start(options, load_experiment(options.config)); }

ExitCode sample_run(const Options& options) { return start(options, sample_config(options)); }

ExitCode resume(const Options& options) {
  for (const auto& [name, amount] :
       {std::pair("--budget", options.budget), std::pair("--search-price", options.search_price)}) {
    if (std::isnan(amount.value_or(0)))
      throw InputError(Message("cli.not_a_number", "{} must be a number", name));
  }
  const Node config = config_of(options);
  Launcher launcher(options);
  return launcher.watch([&](Runner& runner) {
    return runner.resume(options.run, options.budget, config, options.search_price);
  });
}

}  // namespace sounding::cli
