#include "tracker.hpp"

#include "near_names.hpp"

#include <algorithm>
#include <utility>

namespace sounding::brand {

Tracker::Tracker(std::vector<Brand> brands)
    : brands_(std::move(brands)),
      near_names_(near_names(brands_.at(target))),
      matcher_(brands_),
      near_matcher_(near_names_) {}

bool Tracker::names_target(std::string_view question) {
  question_.read(question);
  return is_mentioned(find(question_.letters()).mentions, target);
}

std::vector<std::string_view> Tracker::near_matches(Letters letters,
                                                    std::span<const Mention> mentions) {
  std::vector<std::string_view> found;
  if (near_names_.empty() || is_mentioned(mentions, target)) return found;
  for (const Mention& part : near_matcher_.find(letters).mentions) {
    if (!overlapping(mentions, part.range).empty()) continue;
    const std::string_view name = near_names_[part.brand].name;
    if (std::ranges::find(found, name) == found.end()) found.push_back(name);
  }
  return found;
}

bool is_mentioned(std::span<const Mention> mentions, std::uint32_t brand) {
  return std::ranges::find(mentions, brand, &Mention::brand) != mentions.end();
}

std::span<const Mention> overlapping(std::span<const Mention> mentions, Range range) {
  const auto is_before = [range](const Mention& one) { return one.range.end <= range.begin; };
  const auto has_begun = [range](const Mention& one) { return one.range.begin < range.end; };
  const auto first = std::ranges::partition_point(mentions, is_before);
  return {first, std::partition_point(first, mentions.end(), has_begun)};
}

}  // namespace sounding::brand
