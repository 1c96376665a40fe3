#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace sounding::testing {

std::string read_file(const std::filesystem::path& path);

/// A real recording from ../shared/data, which is not part of the project. Where it is absent this
/// prints a "SKIPPED" line, and the test should return.
std::optional<std::string> shared_data(const std::string& name);

}  // namespace sounding::testing
