#pragma once

#include "review/verdicts.hpp"
#include "run/cast.hpp"
#include "run/suspects.hpp"

#include <filesystem>

namespace sounding {

/// The second half of a run, which only reads the ledger: exports the records and verdicts,
/// measures them, and gives the report that reporters are shown. A metric that fails is left out,
/// and adds to the `failures`.
Json assess(const std::filesystem::path& folder, Ledger& ledger, const Verdicts& verdicts,
            const Experiment& experiment, const Cast& cast, const HostCall::Query& query,
            const Suspects& suspects, std::vector<std::string>& failures);

}  // namespace sounding
