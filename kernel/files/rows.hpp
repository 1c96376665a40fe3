#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace sounding {

/// Takes a row, as JSON text that has not been checked, and its line. Says whether it wants more.
using RowVisitor = std::function<bool(std::string_view row, int line)>;

/// Streams the rows of a JSON array or a JSON Lines file. Throws InputError if it is neither.
void read_rows(const std::filesystem::path& path, const RowVisitor& visit);

}  // namespace sounding
