#pragma once

#include "rivals.hpp"

namespace sounding::brand {

/// The result of `brand rivals --track`, which asks the kernel to add to each judge that found the
/// names and to rejudge. Throws a Failure for a name that no answer has.
Json track_rivals(const Call& call, const std::vector<Rivals>& by_judge, const Names& names);

}  // namespace sounding::brand
