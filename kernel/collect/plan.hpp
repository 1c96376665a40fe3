#pragma once

#include "config/experiment.hpp"
#include "ledger/ledger.hpp"

namespace sounding {

/// Writes a run's samples. A platform is asked every question once before any is repeated, so a
/// run that stops early still covers the questions evenly.
void write_plan(Ledger& ledger, const Run& run, const Experiment& experiment);

/// Whether any sample of the run's collection failed or was never tried.
bool has_open_samples(Ledger& ledger, const Run& run, const Experiment& experiment);

}  // namespace sounding
