#pragma once

#include "ledger/ledger.hpp"
#include "run/instance.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace sounding {

/// Runs a reporter, and gives the names of the files that it added to the folder. If it fails this
/// throws, and no file of its own is changed.
std::vector<std::string> run_reporter(const Instance& reporter, const std::string& report,
                                      const std::filesystem::path& folder, Ledger& ledger,
                                      const Run& run, LoopServices& services);

}  // namespace sounding
