#include "units.hpp"

#include "common/prose/prose.hpp"
#include "common/prose/word_lists.hpp"

#include <charconv>

namespace sounding::facts {
namespace {

constexpr char unit_data[] = {
#include "fact_units.inc"
};

bool is_spelt_at(Letters letters, std::uint32_t at, const Measure& unit) {
  static const Words closing(words_of("closing_units"));
  if (!prose::starts_at(letters, at, unit.codes)) return false;
  if (!letters[at].is_alphabetic()) return true;
  const std::uint32_t end = at + unit.size();
  if (letters[end].is_digit() && !letters[end].after_markup) return false;
  if (unit.size() == 1) return letters[at].capital == unit.is_capital;
  return !closing.has(letters, {at, end}) || !letters[letters.skip_space(end)].is_alphanumeric();
}

}  // namespace

Units::Units() {
  prose::for_each_line({unit_data, sizeof unit_data}, [this](std::string_view line) {
    const std::string_view dimension = line.substr(0, line.find(' '));
    double scale = 1;
    const char* end = line.data() + line.size();
    const char* rest = std::from_chars(&line[dimension.size() + 1], end, scale).ptr;
    for (const std::string_view spelling : prose::split_list({rest, end}))
      add(spelling, dimension == "own" ? spelling : dimension, scale);
  });
}

void Units::add(std::string_view spelling, std::string_view dimension, double scale) {
  const bool is_prefix = spelling.size() > 1 && spelling.ends_with('_');
  if (is_prefix) spelling.remove_suffix(1);
  const std::vector<Letter> letters = prose::spell(spelling);
  if (letters.empty()) return;
  const Measure& unit = all_.emplace_back(
      Measure{std::string(dimension), scale, prose::codes_of(spelling), letters.front().capital});
  auto& list = is_prefix ? prefixes_ : by_first_[unit.codes.front()];
  list.insert(std::ranges::upper_bound(list, unit.size(), std::greater(), &Measure::size), &unit);
}

const Measure* Units::after(Letters letters, std::uint32_t at) const {
  const auto list = by_first_.find(letters[at].code);
  if (list == by_first_.end()) return nullptr;
  const auto found = std::ranges::find_if(
      list->second, [&](const Measure* unit) { return is_spelt_at(letters, at, *unit); });
  return found == list->second.end() ? nullptr : *found;
}

const Measure* Units::before(Letters letters, std::uint32_t at) const {
  const auto found = std::ranges::find_if(prefixes_, [&](const Measure* unit) {
    return letters[at - 1].code == unit->codes.back() && prose::ends_at(letters, at, unit->codes);
  });
  return found == prefixes_.end() ? nullptr : *found;
}

const Measure* Units::only_unit_of(std::string_view dimension) const {
  const auto first = std::ranges::find(all_, dimension, &Measure::dimension);
  const bool has_others = std::any_of(first, all_.end(), [&](const Measure& unit) {
    return unit.dimension == dimension && unit.scale != first->scale;
  });
  return first == all_.end() || has_others ? nullptr : &*first;
}

}  // namespace sounding::facts
