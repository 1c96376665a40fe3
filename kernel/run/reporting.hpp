#pragma once

#include "ledger/ledger.hpp"
#include "run/instance.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace sounding {

using RecordQuery = decltype(HostCall::visit_records);

/// The query service over one run.
RecordQuery records_of(Ledger& ledger, const Run& run);

/// Runs a reporter, and gives the names of the files that it added to the folder. If it fails this
/// throws, and no file of its own is changed.
std::vector<std::string> run_reporter(const Instance& reporter, const std::string& report,
                                      const std::filesystem::path& folder, LoopServices& services,
                                      RecordQuery records);

}  // namespace sounding
