#pragma once

#include <filesystem>
#include <string>

namespace sounding::testing {

std::string read_file(const std::filesystem::path& path);

/// A real recording from ../shared/data, which is not part of the project. A case that reads one
/// has the tag [recordings], so that CTest reports it as skipped where that folder is absent.
std::string shared_data(const std::string& name);

}  // namespace sounding::testing
