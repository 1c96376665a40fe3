#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace sounding {

/// Hands a user's file to `take` as pieces of UTF-8, less any byte order mark, while it returns
/// true. A piece may end inside a character. Throws InputError for bytes that are not `encoding`.
void decode_file(const std::filesystem::path& path, const std::string& encoding,
                 const std::function<bool(std::string_view)>& take);

/// A whole UTF-8 file of at most 16 MiB, such as a config.
std::string read_small_file(const std::filesystem::path& path);

}  // namespace sounding
