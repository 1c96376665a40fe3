// What is measured.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

using Names = std::vector<std::string>;
using NamesByBrand = std::map<std::string, Names>;

struct Study {
  std::string target;
  Names dimensions;
  Names brands;       ///< Empty if the judge has no fixed list.
  Names competitors;  ///< Those that the user named, with or without one.
  Names not_rivals;   ///< They have an inclusion rate, but no share or rank.
  NamesByBrand products;
  NamesByBrand derived_names;
  bool has_stances = false;

  /// A verdict's `brands` is then the whole field.
  bool finds_brands() const { return brands.empty(); }

  bool is_rival(std::string_view name) const { return std::ranges::count(not_rivals, name) == 0; }

  /// How many tracked brands a verdict ranks. An outdated one ranked every name that was listed.
  std::size_t ranked_brands(bool is_outdated) const {
    if (!is_outdated) return brands.size() - std::min(not_rivals.size(), brands.size());
    const auto repeats = static_cast<std::size_t>(std::ranges::count(competitors, target));
    return std::max(brands.size(), 1 + competitors.size() - repeats);
  }

  /// Shares and ranks mean nothing with nobody to share with.
  bool has_rivals(bool is_outdated) const {
    return finds_brands() || ranked_brands(is_outdated) > 1;
  }
  bool has_top_three(bool is_outdated) const {
    return finds_brands() || ranked_brands(is_outdated) > 3;
  }
};

}  // namespace sounding::brand
