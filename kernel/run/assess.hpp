#pragma once

#include "ledger/ledger.hpp"
#include "run/cast.hpp"

#include <filesystem>

namespace sounding {

/// The second half of a run, which only reads the ledger: exports the records and verdicts,
/// measures them, and gives the report that reporters are shown.
Json assess(const std::filesystem::path& folder, Ledger& ledger, const Run& run,
            const Experiment& experiment, const Cast& cast);

}  // namespace sounding
