#pragma once

#include "ledger/ledger.hpp"
#include "run/instance.hpp"

#include <vector>

namespace sounding {

/// Streams a run through a fresh metric, and gives its entry in a report's `metrics`. Throws if the
/// metric fails, since figures over part of the records would be wrong.
Json measure(Ledger& ledger, const Run& run, const std::vector<Count>& counts,
             const Instance& metric);

}  // namespace sounding
