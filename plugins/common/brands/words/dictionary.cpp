#include "dictionary.hpp"

#include "common/prose/words.hpp"

#include <algorithm>
#include <array>

namespace sounding::brand {
namespace {

constexpr std::uint32_t longest_word = 4;
constexpr std::uint32_t longest_run = 31;

// Costs are in the units of a level: the lower, the likelier.
constexpr int unknown_cost = 52;
constexpr int name_cost = unknown_cost - 22;  // A name that is looked for is taken to be frequent.

Word word_at(std::uint64_t hash) {
  using namespace dictionary_format;
  return unpack(slots[slot_of(slots, hash)]);
}

/// The likeliest division of a run, found from its end.
class Division {
 public:
  Division(Letters letters, Range run) {
    for (std::uint32_t at = std::min(run.size(), longest_run); at-- > 0;) {
      std::uint64_t hash = 0;
      for (std::uint32_t size = 1; size <= std::min(longest_word, run.size() - at); ++size) {
        if (at + size > longest_run) break;
        hash = dictionary_format::extend(hash, letters[run.begin + at + size - 1].code);
        const Word word = word_at(hash);
        const int cost = unknown_cost - word.level + costs_[at + size];
        if (size > 1 && (!word || cost > costs_[at])) continue;
        costs_[at] = cost;
        sizes_[at] = static_cast<std::uint8_t>(size);
      }
    }
  }

  int cost() const { return costs_[0]; }
  std::uint32_t size_at(std::uint32_t offset) const {
    return offset < longest_run ? sizes_[offset] : 1;
  }

 private:
  std::array<int, longest_run + 1> costs_{};
  std::array<std::uint8_t, longest_run + 1> sizes_{};
};

/// Whether two ideographs touch at a position, with no emphasis starting or ending between them.
bool is_joined(Letters letters, std::uint32_t at) {
  return letters[at].is_ideograph() && letters[at - 1].is_ideograph() && !letters[at].after_markup;
}

Range widened(Letters letters, Range range, std::uint32_t reach) {
  Range wide = range;
  while (range.begin - wide.begin < reach && is_joined(letters, wide.begin)) --wide.begin;
  while (wide.end - range.end < reach && is_joined(letters, wide.end)) ++wide.end;
  return wide;
}

/// Whether one of the words around a name that `fits` gives a likelier reading than the name does.
template <class Fits>
bool has_likelier_word(Letters letters, Range name, Fits fits) {
  const Range window = widened(letters, name, longest_word);
  if (window == name) return false;
  const auto cost_with = [&](Range part, int cost) {
    return Division(letters, {window.begin, part.begin}).cost() + cost +
           Division(letters, {part.end, window.end}).cost();
  };
  for (std::uint32_t begin = window.begin; begin < name.end; ++begin) {
    std::uint64_t hash = 0;
    for (Range part{begin, begin + 1}; part.end <= std::min(window.end, begin + longest_word);
         ++part.end) {
      hash = dictionary_format::extend(hash, letters[part.end - 1].code);
      if (!part.overlaps(name) || name.contains(part)) continue;
      const Word word = word_at(hash);
      if (!word || !fits(part, word)) continue;
      if (name.size() == 1 ||
          cost_with(part, unknown_cost - word.level) < cost_with(name, name_cost)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

Word look_up(Letters letters, Range range) {
  std::uint64_t hash = 0;
  for (std::uint32_t at = range.begin; at < range.end; ++at) {
    hash = dictionary_format::extend(hash, letters[at].code);
  }
  return range.size() == 0 ? Word{} : word_at(hash);
}

double leaning_to_names(Letters letters, Range range) {
  using namespace dictionary_format;
  int sum = 0;
  for (std::uint32_t at = range.begin; at < range.end; ++at) {
    const Word entry = word_at(extend(extend(0, letters[at].code), leaning_mark));
    sum += entry ? entry.level - even_leaning : 0;
  }
  return sum / (4.0 * range.size());
}

std::vector<Range> segment(Letters letters, Range run) {
  const Division division(letters, run);
  std::vector<Range> words;
  for (std::uint32_t at = run.begin; at < run.end; at = words.back().end) {
    words.push_back({at, at + division.size_at(at - run.begin)});
  }
  return words;
}

Range word_after(Letters letters, std::uint32_t at) {
  at = letters.skip_space(at);
  if (!letters[at].is_ideograph()) return {at, letters.skip(at, &Letter::is_alphanumeric)};
  const Range run{at, widened(letters, {at, at + 1}, longest_word - 1).end};
  return {at, at + Division(letters, run).size_at(0)};
}

Range word_before(Letters letters, std::uint32_t at) {
  at = letters.skip_space_back(at);
  if (!letters[at - 1].is_ideograph()) return {letters.skip_back(at, &Letter::is_alphanumeric), at};
  return segment(letters, {widened(letters, {at - 1, at}, longest_word).begin, at}).back();
}

bool is_crossed(Letters letters, Range name) {
  if (name.size() > 3) return false;
  return has_likelier_word(letters, name, [&](Range part, Word word) {
    const bool is_place =
        word.kind == WordClass::place && prose::is_one_of(letters[part.end - 1], U"镇区县市路街");
    const bool is_idiom =
        part.size() == longest_word && part.size() > name.size() + 1 &&
        (word.is_common() ? part.begin < name.begin : word.kind == WordClass::place);
    return name.size() == 1 || !part.contains(name) || is_place || is_idiom;
  });
}

bool is_inside_longer_word(Letters letters, Range name) {
  return has_likelier_word(letters, name, [name](Range part, Word word) {
    return part.contains(name) && word.is_common();
  });
}

}  // namespace sounding::brand
