#pragma once

#include <string>
#include <string_view>

namespace sounding::file {

/// Python writes numbers that other JSON readers refuse. Here NaN and Infinity become null, and an
/// integer too long for 64 bits becomes text.
std::string without_python_numbers(std::string_view json);

}  // namespace sounding::file
