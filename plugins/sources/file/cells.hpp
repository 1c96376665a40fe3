// Values that a table holds as text.
#pragma once

#include <sounding/text.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::file {

/// With full-width letters, digits and marks as ASCII.
std::string narrow(std::string_view text);

/// The lines that are not blank.
std::vector<std::string_view> lines_in(std::string_view text);

/// Whether the text stands for no value, as "N/A" does.
bool means_unknown(std::string_view text);

/// Whether the text says that there is nothing, as "无" does.
bool means_none(std::string_view text);

/// "2", "2.0" or "第2次".
std::optional<int> count_in(std::string_view text);

/// "TRUE", "no" or "是".
std::optional<bool> flag_in(std::string_view text);

}  // namespace sounding::file
