// A figure as it is written: a number, a range or a date, with its unit and its hedges.
#pragma once

#include "basis.hpp"

#include <optional>

namespace sounding::facts {

enum class Bound : std::uint8_t {
  exact,
  at_least,  ///< 超过600公里
  and_some,  ///< 80多家: less than the next round number.
  at_most,   ///< 30万以内
  from,      ///< 21.59万起: the lowest of the product's values.
  up_to,     ///< 最高830公里: the highest.
  band,      ///< 20万级
};

/// A unit that is given apart from its numbers, as in 价格(万元).
struct Scale {
  const Measure* unit = nullptr;
  Basis per;
  double multiplier = 1;
};

struct Quantity {
  Range range;      ///< With its hedges.
  double low = 0;   ///< In its dimension's unit of size 1. A date is a period, as in 20240328.
  double high = 0;  ///< The same as `low`, except in a range.
  double step = 1;  ///< What its last digit is worth.
  double multiplier = 1;
  const Measure* unit = nullptr;
  Basis per;
  Bound bound = Bound::exact;
  bool is_about = false;

  std::string_view dimension() const {
    return unit == nullptr ? "" : std::string_view(unit->dimension);
  }
  bool is_date() const { return unit == &calendar; }
  bool is_range() const { return low != high; }
  bool is_hedged() const { return is_about || bound != Bound::exact; }
  Scale scale() const { return {unit, per, multiplier}; }

  /// Gives it the unit, and the multiplier, that it lacks.
  void adopt(const Scale& given);

  /// Gives it another unit and keeps its number.
  void respell(const Measure& other);
};

/// The quantities of a passage, in order. None overlaps one of `names`, which are in order too.
std::vector<Quantity> find_quantities(Letters letters, Range passage, const Units& units,
                                      std::span<const Range> names = {});

/// The unit that is all of a range: km, 万元, L/100km.
std::optional<Scale> read_scale(Letters letters, Range range, const Units& units);

}  // namespace sounding::facts
