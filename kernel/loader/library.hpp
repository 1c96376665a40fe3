#pragma once

#include <sounding/abi.h>

#include <filesystem>
#include <string>

namespace sounding {

std::filesystem::path program_path();

bool is_library(const std::filesystem::path& file);

/// Loads a library for good and calls its entry point. Throws InputError if it has none.
const sounding_plugin* load_library(const std::filesystem::path& file);

std::string sha256_of(const std::filesystem::path& file);

}  // namespace sounding
