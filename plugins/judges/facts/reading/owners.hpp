// Decides whose a figure is.
#pragma once

#include "reading.hpp"

namespace sounding::facts {

/// Whom a heading or a cell is about: another if it names several, and nothing if it names none.
std::optional<Owner> topic_of(const Reading& reading, Range range);

/// The owner of some words in a clause.
Owner owner_of(const Reading& reading, const Passage& passage, Range clause, Range words);

}  // namespace sounding::facts
