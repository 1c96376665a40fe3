#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sounding {

/// The name that `typed` is most likely a slip for, if any is close.
std::string nearest(std::string_view typed, const std::vector<std::string>& names);

/// A sentence to append to an error: the nearest name or, failing that, all of them.
std::string suggest(std::string_view typed, const std::vector<std::string>& names);

}  // namespace sounding
