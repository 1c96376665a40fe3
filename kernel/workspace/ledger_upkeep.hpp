// Checking, backing up and restoring a workspace's ledger.
#pragma once

#include "workspace/workspace.hpp"

namespace sounding {

/// `{ok, runs, problems, notes}`. It changes nothing, and `out` is as in run_directories().
Json check_ledger(const std::filesystem::path& root, const std::filesystem::path& out);

/// The ledger at one moment, as one SQLite file, while others go on working. Gives its number of
/// runs.
std::size_t back_up_ledger(Workspace& workspace, const std::filesystem::path& file);

struct Restored {
  std::filesystem::path former;  ///< Where the former ledger is kept, if there was one.
  bool was_lost = true;          ///< There was no whole ledger to go back from.
  bool keeps_present = false;    ///< People, tokens, links and spending are not the backup's.
};

/// Puts a backup in the ledger's place.
Restored restore_ledger(const std::filesystem::path& root, const std::filesystem::path& file);

/// Moves a SQLite ledger aside if it is damaged, and gives where it is kept.
std::filesystem::path set_aside_if_damaged(const Workspace& workspace);

/// The ledgers that were set aside in either way.
std::vector<std::filesystem::path> former_ledgers(const Workspace& workspace);

}  // namespace sounding
