#pragma once

#include "host/instance.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace sounding {

/// Throws a Failure unless a plugin may give a file of the run directory this name.
void check_artifact_name(std::string_view name);

/// Runs a reporter, and gives the names of the files that it added to the folder. If it fails this
/// throws, and no file of its own is changed.
std::vector<std::string> run_reporter(const Instance& reporter, const std::string& report,
                                      const std::filesystem::path& folder, LoopServices& services,
                                      HostCall::Query query);

}  // namespace sounding
