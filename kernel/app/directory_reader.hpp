#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

namespace sounding {

/// Adds to the ledger what a run's directory has and it lacks: the run itself, or answers,
/// verdicts, reviews and costs. Says whether there was any. It throws, with nothing added, for a
/// directory that is not whole.
bool read_directory(Workspace& workspace, const Catalog& catalog,
                    const std::filesystem::path& folder);

}  // namespace sounding
