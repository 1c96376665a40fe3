#pragma once

#include "cues.hpp"

namespace sounding::facts {

/// A figure, with all that is known of it before any fact is tried.
struct Statement {
  const Reading& reading;
  const Passage& passage;
  Quantity figure;
  Range clause;
  Owner owner;
  bool is_bare = false;
  Tie tie;
  Basis wider_basis;  ///< One that its sentence or its headings give.
};

/// Nothing unless the figure is asserted of a product of the sheet.
std::optional<Statement> statement_of(const Reading& reading, const Passage& passage,
                                      const Quantity& figure, const Units& units);

}  // namespace sounding::facts
