#pragma once

#include "../words/grammar.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace sounding::brand {

inline constexpr std::uint32_t no_index = ~0U;

struct Mention {
  Range range;
  std::uint32_t brand = 0;           ///< An index into the list of brands.
  std::uint32_t product = no_index;  ///< An index into that brand's products.
};

inline bool is_mentioned(std::span<const Mention> mentions, std::uint32_t brand) {
  return std::ranges::find(mentions, brand, &Mention::brand) != mentions.end();
}

/// The items that overlap a range, of some that are in order and do not overlap each other.
template <class Items>
auto overlapping(const Items& items, Range range) {
  const auto is_before = [range](const auto& one) { return one.range.end <= range.begin; };
  const auto first = std::partition_point(items.begin(), items.end(), is_before);
  auto last = first;
  while (last != items.end() && last->range.begin < range.end) ++last;
  return std::span(first, last);
}

}  // namespace sounding::brand
