#pragma once

#include "config/experiment.hpp"
#include "ledger/writer.hpp"
#include "run/budget.hpp"
#include "run/progress.hpp"
#include "run/suspects.hpp"
#include "services/host_call.hpp"

#include <atomic>

namespace sounding {

/// How far a request to stop has gone. Worker threads read it too.
struct Halt {
  std::atomic<bool> requested = false;  ///< Send nothing more.
  std::atomic<bool> now = false;        ///< The time for calls in flight is up.
};

/// What collecting and judging share while the loop runs.
struct RunContext {
  const Run& run;
  const Experiment& experiment;
  Loop& loop;
  LoopServices& services;
  Ledger& ledger;
  LedgerWriter& writer;
  const Halt& halt;
  Budget budget;
  Suspects suspects;
  bool budget_reached = false;
  std::function<void()> stop_collecting;
  Progress progress;
};

}  // namespace sounding
