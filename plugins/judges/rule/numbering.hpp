#pragma once

#include "text.hpp"

namespace sounding::rule {

/// Whether a whole number, in a comparable text, only numbers an item, a step or a source.
bool is_numbering(const Occurrence& number);

}  // namespace sounding::rule
