// Finds the brands that the user tracks, by the user's names for them. Both modes start here.
#pragma once

#include "common/prose/prose.hpp"
#include "matcher.hpp"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace sounding::brand {

/// The target's place in every list of brands.
inline constexpr std::uint32_t target = 0;

class Tracker {
 public:
  explicit Tracker(std::vector<Brand> brands);

  const std::vector<Brand>& brands() const { return brands_; }

  /// The result lasts until the next call of this or of `names_target`.
  const Matches& find(Letters letters) { return matcher_.find(letters); }

  bool names_target(std::string_view question);

  /// Parts of the target's names that occur outside any mention. None if the target is mentioned.
  std::vector<std::string_view> near_matches(Letters letters, std::span<const Mention> mentions);

 private:
  std::vector<Brand> brands_;
  std::vector<Brand> near_names_;
  Matcher matcher_;
  Matcher near_matcher_;
  prose::Prose question_;
};

bool is_mentioned(std::span<const Mention> mentions, std::uint32_t brand);

/// The mentions that overlap a range.
std::span<const Mention> overlapping(std::span<const Mention> mentions, Range range);

}  // namespace sounding::brand
