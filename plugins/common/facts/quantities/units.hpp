// Units of measure: those of data/units.txt, and those that only a sheet has.
#pragma once

#include "wording.hpp"

#include <deque>
#include <string>
#include <unordered_map>

namespace sounding::facts {

/// One spelling of a unit.
struct Measure {
  std::string dimension;
  double scale = 1;
  std::u32string codes;
  bool is_capital = false;

  std::uint32_t size() const { return static_cast<std::uint32_t>(codes.size()); }
};

inline const Measure calendar{"date"};
inline const Measure ratio{"ratio"};

class Units {
 public:
  Units();
  Units(Units&&) noexcept = default;

  /// Makes an unknown spelling a dimension by itself.
  void add_own(std::string_view spelling) { add(spelling, spelling, 1); }

  /// The longest unit that starts at a position, or null.
  const Measure* after(Letters letters, std::uint32_t at) const;

  /// The same for one that is written before its number, as $ is.
  const Measure* before(Letters letters, std::uint32_t at) const;

  /// The first spelling of a dimension's unit, unless it has units of several sizes.
  const Measure* only_unit_of(std::string_view dimension) const;

 private:
  void add(std::string_view spelling, std::string_view dimension, double scale);

  std::deque<Measure> all_;
  std::unordered_map<char32_t, std::vector<const Measure*>> by_first_;  ///< The longest first.
  std::vector<const Measure*> prefixes_;                                ///< The same.
};

}  // namespace sounding::facts
