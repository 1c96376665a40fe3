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

/// How many items at the start pass a test that all later ones fail. The lists are short and the
/// searches many, so this one has no branch to mispredict.
template <class Item, class Test>
std::size_t count_leading(std::span<const Item> items, Test passes) {
  if (items.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t size = items.size(); size > 1; size -= size / 2) {
    first += passes(items[first + size / 2 - 1]) ? size / 2 : 0;
  }
  return first + (passes(items[first]) ? 1 : 0);
}

/// The items that start in a range, of some that are in order.
template <class Items>
auto starting_in(const Items& all, Range range) {
  std::span<const typename Items::value_type> items(all);
  items = items.subspan(
      count_leading(items, [range](const auto& one) { return one.range.begin < range.begin; }));
  return items.first(
      count_leading(items, [range](const auto& one) { return one.range.begin < range.end; }));
}

/// The items that overlap a range, of some that are in order and do not overlap each other.
template <class Items>
auto overlapping(const Items& all, Range range) {
  std::span<const typename Items::value_type> items(all);
  items = items.subspan(
      count_leading(items, [range](const auto& one) { return one.range.end <= range.begin; }));
  std::size_t count = 0;
  while (count < items.size() && items[count].range.begin < range.end) ++count;
  return items.first(count);
}

}  // namespace sounding::brand
