#pragma once

#include "config/experiment.hpp"
#include "host/crash_quarantine.hpp"
#include "host/host_call.hpp"
#include "ledger/writer.hpp"
#include "scheduling/budget.hpp"
#include "scheduling/progress.hpp"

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
  CrashQuarantine quarantine;
  bool budget_reached = false;
  std::function<void()> stop_collecting;
  Progress progress;
};

}  // namespace sounding
