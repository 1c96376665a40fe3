#pragma once

#include "ledger/ledger.hpp"

#include <sounding/json.hpp>

#include <vector>

namespace sounding {

/// A run's identity and counts: the part of a report that needs no plugin.
Json summarise(const Run& run, const std::vector<Count>& counts);

}  // namespace sounding
