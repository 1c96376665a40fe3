// What a figure is for: the month of 99元/月, the 100 g of 450mg/100g, the tooth of 5800元/颗.
#pragma once

#include "units.hpp"

namespace sounding::facts {

struct Basis {
  std::string measure;   ///< Its dimension and size. Figures compare only if theirs are the same.
  std::u32string piece;  ///< A word for one of the product, which people often leave out.

  bool empty() const { return measure.empty() && piece.empty(); }
  bool is_distance() const { return measure.starts_with("length"); }
  bool operator==(const Basis&) const = default;
};

/// The basis after a figure in `unit`, which may be null. Moves `at` past it.
Basis read_basis(Letters letters, std::uint32_t& at, const Units& units, const Measure* unit);

/// The last basis that stands by itself in a range: 每100ml含, 每人每月, per year.
Basis basis_in(Letters letters, Range range, const Units& units);

}  // namespace sounding::facts
