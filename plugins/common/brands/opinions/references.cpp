#include "references.hpp"

#include <algorithm>
#include <optional>

namespace sounding::brand {
namespace {

/// The line so far must have named just two brands.
std::uint32_t one_of_pair(Letters letters, const Cue& cue, std::span<const Mention> names) {
  constexpr std::uint32_t reach = 200;
  Range line = cue.range;
  while (line.size() < reach && letters[line.begin - 1].kind != Kind::newline) --line.begin;
  names = starting_in(names, line);
  if (names.empty()) return no_index;
  const std::uint32_t former = names.front().brand;
  const auto latter =
      std::ranges::find_if(names, [former](const Mention& name) { return name.brand != former; });
  const auto is_third = [&](const Mention& name) {
    return name.brand != former && name.brand != latter->brand;
  };
  if (latter == names.end() || std::ranges::any_of(names, is_third)) return no_index;
  return cue.part == Part::former ? former : latter->brand;
}

std::optional<std::uint32_t> name_just_before(Letters letters, const Cue& cue,
                                              std::span<const Mention> names) {
  names = starting_in(names, {0, cue.range.begin});
  if (names.empty()) return std::nullopt;
  const std::uint32_t end = std::min(skip_model(letters, names.back().range.end), cue.range.begin);
  if (letters.any_in({end, cue.range.begin}, &Letter::is_wordlike)) return std::nullopt;
  return names.back().brand;
}

}  // namespace

void add_references(Letters letters, std::span<const Cue> cues, std::vector<Mention>& names) {
  const std::size_t count = names.size();
  for (const Cue& cue : cues) {
    const auto named = std::span(names).first(count);
    if (cue.part == Part::former || cue.part == Part::latter) {
      names.push_back({cue.range, one_of_pair(letters, cue, named)});
    } else if (cue.part == Part::relative) {
      if (const auto brand = name_just_before(letters, cue, named))
        names.push_back({cue.range, *brand});
    }
  }
  std::ranges::inplace_merge(names, names.begin() + static_cast<std::ptrdiff_t>(count), {},
                             [](const Mention& name) { return name.range.begin; });
}

}  // namespace sounding::brand
