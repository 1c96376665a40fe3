#pragma once

#include "loader/catalog.hpp"
#include "run/workspace.hpp"

namespace sounding {

/// Adds to the ledger each run that has a directory and is not in it, with its records, verdicts,
/// latest reviews and costs. A damaged ledger is set aside first. `out` is as in run_directories().
/// Gives `{added, left: [{directory, reason}], former_ledger}`.
Json rebuild_ledger(const std::filesystem::path& root, const std::filesystem::path& out,
                    const Catalog& catalog);

}  // namespace sounding
