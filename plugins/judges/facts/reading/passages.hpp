#pragma once

#include "reading.hpp"

namespace sounding::facts {

/// Each line of an answer and each cell of its tables, in order.
std::vector<Passage> passages_of(const Reading& reading);

}  // namespace sounding::facts
