#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

namespace sounding {

/// Adds to the ledger what the run directories have and it lacks. A damaged ledger is set aside
/// first. `out` is as in run_directories(). Gives `{added, left: [{directory, reason}],
/// former_ledger}`.
Json rebuild_ledger(const std::filesystem::path& root, const std::filesystem::path& out,
                    const Catalog& catalog);

}  // namespace sounding
