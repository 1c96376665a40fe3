#pragma once

#include "loader/catalog.hpp"
#include "run/context.hpp"
#include "run/workspace.hpp"

#include <functional>
#include <string>

namespace sounding {

struct Cast;

/// The pipeline, as front ends use it. One Runner carries out one run. Each way of starting gives
/// the run's report, as Workspace::report_of() does, and throws InputError only before anything is
/// sent.
class Runner {
 public:
  Runner(Workspace& workspace, const Catalog& catalog, Loop::Time time = Loop::Time::real)
      : workspace_(workspace), catalog_(catalog), loop_(time) {}

  /// Makes every check that start() does, and gives the plan.
  Json dry_run(const Experiment& experiment) const;

  /// `spent` is what was paid for before the run, and belongs in its costs.
  Json start(const Experiment& experiment, std::vector<Charge> spent = {});

  /// A `budget` replaces the run's own, and includes what is already spent.
  Json resume(const std::string& run_name, std::optional<double> budget);

  /// A new run that applies `analysis`'s judges, metrics and reporters to an earlier one's records.
  Json rejudge(const std::string& run_name, Experiment analysis);

  /// Stops sending, and gives calls in flight this long. Any thread may call it.
  void request_stop(Duration grace);

  /// Called a few times a second while the ledger fills.
  std::function<void(const Progress&)> observer;

 private:
  Run name_run(const Experiment& experiment) const;
  Json carry_out(Run run, const Experiment& experiment, const Cast& cast);
  Json gather(const Run& run, const Experiment& experiment, const Cast& cast,
              LoopServices& services);

  Workspace& workspace_;
  const Catalog& catalog_;
  Loop loop_;
  Halt halt_;
  std::function<void(Duration)> on_stop_;
};

}  // namespace sounding
