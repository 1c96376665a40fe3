#pragma once

#include "review/verdicts.hpp"
#include "run/instance.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace sounding {

/// Throws a Failure unless a plugin may give a file of the run directory this name.
void check_artifact_name(std::string_view name);

/// What plugins have read of other runs' records.
struct Reading {
  std::int64_t expires_ms = 0;  ///< Of the first to expire. 0 for never.
  std::optional<std::int64_t> since_ms;
};

/// The query service over one run.
HostCall::Query query_of(Ledger& ledger, const Verdicts& verdicts, Reading& reading);

/// Runs a reporter, and gives the names of the files that it added to the folder. If it fails this
/// throws, and no file of its own is changed.
std::vector<std::string> run_reporter(const Instance& reporter, const std::string& report,
                                      const std::filesystem::path& folder, LoopServices& services,
                                      HostCall::Query query);

}  // namespace sounding
