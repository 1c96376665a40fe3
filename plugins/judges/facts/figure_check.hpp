// Holds one figure of an answer against the facts of its product.
#pragma once

#include "claim.hpp"
#include "reading/reading.hpp"

#include <map>

namespace sounding::facts {

class FigureCheck {
 public:
  /// The sheet must outlive it.
  explicit FigureCheck(const Sheet& sheet) : sheet_(sheet) {}

  /// Nothing unless the figure is surely a claim. The claim has no spans yet.
  std::optional<Claim> check(const Reading& reading, const Passage& passage,
                             const Quantity& figure);

 private:
  const Sheet& sheet_;
  std::map<const Fact*, Words>
      doubts_;  ///< Words that may make a figure another one than the fact.
};

}  // namespace sounding::facts
