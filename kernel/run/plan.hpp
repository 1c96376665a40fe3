#pragma once

#include "config/experiment.hpp"
#include "ledger/ledger.hpp"

namespace sounding {

/// Writes a run's samples. A platform is asked every question once before any is repeated, so a
/// run that stops early still covers the questions evenly.
void write_plan(Ledger& ledger, const Run& run, const Experiment& experiment);

}  // namespace sounding
