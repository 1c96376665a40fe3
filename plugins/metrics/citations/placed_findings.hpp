#pragma once

#include "placed_counts.hpp"

namespace sounding::citing {

/// The tables `placed` and `placed_course`, with their memo, events, alerts and key finding.
void add_placed(Call call, const PlacedCounts& counts, const Askings& askings, Findings& findings);

}  // namespace sounding::citing
