#pragma once

#include <sounding/abi.h>

#include <filesystem>
#include <string>
#include <vector>

namespace sounding {

std::filesystem::path program_path();

/// The one with bin/, lib/ and share/.
std::filesystem::path install_folder();

/// A file or folder that comes with the program, such as "schemas".
std::filesystem::path shipped(const std::string& name);

bool is_library(const std::filesystem::path& file);

/// Loads a library for good and calls its entry point. Throws InputError if it has none.
const sounding_plugin* load_library(const std::filesystem::path& file);

std::vector<std::string> exports_of(const std::filesystem::path& file);

}  // namespace sounding
