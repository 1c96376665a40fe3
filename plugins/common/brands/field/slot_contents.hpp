#pragma once

#include "field_trades.hpp"

namespace sounding::brand {

/// Gives each slot the known name that it is about, if any.
void find_known_names(Layout& layout);

/// Gives each slot its content and shape, and sums them for the groups.
void read_slots(Layout& layout, const FieldTrades& trades, std::u32string_view question);

}  // namespace sounding::brand
