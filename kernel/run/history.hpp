// The trend of an experiment across its runs.
#pragma once

#include "ledger/ledger.hpp"

#include <sounding/json.hpp>

#include <ctime>

namespace sounding {

/// When the run's first record was collected or, if it does not say, when its collection began.
std::string collection_time(Ledger& ledger, const Run& run);

/// A report's or a headline's `collected_at`, for ordering. A time with no zone is local.
std::time_t collected_at(const Json& report);

/// The small part of a report that trends are drawn from.
Json headline_of(const Json& report);

/// The headlines of the experiment's collections up to this run's, oldest first. Each collection is
/// there once, under its newest judging, and this run is last.
Json history_of(Ledger& ledger, const Run& run, const Json& headline);

}  // namespace sounding
