// Decides which slots hold a brand of the field, from their own words and from their neighbours.
#pragma once

#include "field_trades.hpp"

namespace sounding::brand {

/// A name that is put forward as an option.
struct Option {
  Range name;
  Range core;
  const Term* term = nullptr;  ///< Null if only the answer's structure shows it.
};

/// The options that no tracked name covers, with repeats. The slots must have been read.
std::vector<Option> choose_options(Layout& layout, const FieldTrades& trades);

/// Each place in a passage that has the same letters as a name, as a whole word.
std::vector<Range> places_of(Letters letters, Range name, Range passage);

}  // namespace sounding::brand
