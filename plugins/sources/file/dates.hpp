#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sounding::file {

/// A date, perhaps with a time and a zone, in ISO 8601. Nothing for what is no date, or has its
/// day and month as numbers before the year, which countries read differently.
std::optional<std::string> iso_8601(std::string_view text);

}  // namespace sounding::file
