// The trend of an experiment across its runs.
#pragma once

#include "ledger/ledger.hpp"

#include <sounding/json.hpp>

namespace sounding {

/// When the run's first record was collected or, if it does not say, when its collection began.
std::string collection_time(Ledger& ledger, const Run& run);

/// The small part of a report that trends are drawn from.
Json headline_of(const Json& report);

/// The headlines of the experiment's collections up to this run's, oldest first. Each collection is
/// there once, under its newest judging, and this run is last.
Json history_of(Ledger& ledger, const Run& run, const Json& headline);

}  // namespace sounding
