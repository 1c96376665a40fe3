#pragma once

#include <string>
#include <string_view>

namespace sounding::brand {

/// Bytes that are equal for two names of an untracked brand: those that differ in case, width,
/// spacing or traditional forms, or by trade words at the end, as 维意 and 维意定制 do.
std::string brand_key(std::string_view name);

}  // namespace sounding::brand
