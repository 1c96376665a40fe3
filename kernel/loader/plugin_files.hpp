// What the rows and presets services do, whoever hosts the plugin.
#pragma once

#include "formats/rows.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sounding {

/// `options` is the JSON that a plugin gives the rows service.
RowFile row_file_of(std::string_view options);

/// The files whose names begin with `prefix`, as one JSON object. Throws InputError.
std::string read_preset_files(const std::vector<std::filesystem::path>& files,
                              std::string_view prefix, std::string_view schema);

}  // namespace sounding
