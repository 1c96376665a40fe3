#include "quotes.hpp"

#include "common/brands/matching/tracker.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

bool is_spacing(const Letter& letter) {
  return letter.kind == Kind::space || letter.kind == Kind::newline ||
         letter.kind == Kind::cell_edge;
}

/// Visits each letter that is no spacing, with a code that keeps what folding removes from a name:
/// its case, accent and traditional form.
template <class Visit>
void for_each_code(std::string_view text, Letters letters, Visit visit) {
  constexpr char32_t capital = 1U << 24;
  std::uint32_t passed = 0;
  for (std::uint32_t at = 0; at < letters.size(); ++at) {
    const Letter& letter = letters[at];
    if (is_spacing(letter)) continue;
    char32_t code = letter.code;
    if (letter.is_wordlike() && letter.length == 1) {
      text.remove_prefix(slice(text, {0, letter.begin - passed}).size());
      passed = letter.begin;
      const std::u32string forms = prose::expand(first_code_point(text));
      if (forms.size() == 1) code = forms.front();
    }
    visit(at, letter.capital ? code | capital : code);
  }
}

}  // namespace

QuoteFinder::QuoteFinder(std::string_view text, const prose::Prose& prose) {
  for_each_code(text, prose.letters(), [this](std::uint32_t letter, char32_t code) {
    codes_ += code;
    letters_.push_back(letter);
  });
}

std::vector<Range> QuoteFinder::find(std::string_view quote) const {
  constexpr std::size_t most_places = 20;
  prose::Prose prose;
  prose.read(quote);
  std::u32string codes;
  for_each_code(quote, prose.letters(), [&](std::uint32_t, char32_t code) { codes += code; });

  std::vector<Range> places;
  if (codes.empty()) return places;
  for (std::size_t at = codes_.find(codes); at != codes_.npos && places.size() < most_places;
       at = codes_.find(codes, at + 1)) {
    places.push_back({letters_[at], letters_[at + codes.size() - 1] + 1});
  }
  return places;
}

Passage::Passage(const prose::Prose& prose, std::span<const Mention> mentions, std::uint32_t brand,
                 Range range)
    : letters_(prose.letters()),
      range_(range),
      of_brand_(range.size()),
      of_others_(range.size()),
      follows_brand_(is_mentioned(overlapping(mentions, {0, range.begin}), brand)) {
  for (const Mention& mention : overlapping(mentions, range)) {
    (mention.brand == brand ? names_brand_ : names_others_) = true;
    if (mention.brand == brand && is_yardstick(letters_, mention.range))
      compares_with_brand_ = true;
  }
  for (std::uint32_t at = range.begin; at < range.end; ++at) {
    if (letters_[at].is_wordlike() && overlapping(mentions, {at, at + 1}).empty()) {
      words_.push_back({{at, at + 1}, at - range.begin});
    }
  }
  constexpr std::uint32_t own = 0;
  constexpr std::uint32_t others = 1;
  std::vector<Mention> sides(mentions.begin(), mentions.end());
  for (Mention& mention : sides) mention.brand = mention.brand == brand ? own : others;
  attribute(prose, sides, own, words_, of_brand_);
  attribute(prose, sides, others, words_, of_others_);
}

bool Passage::is_about_brand() const {
  const bool says_of_brand = std::ranges::count(of_brand_, true) > 0;
  const bool says_of_others = std::ranges::any_of(
      words_, [&](const Keyword& word) { return is_of_others(word.range.begin); });
  if (names_brand_) return says_of_brand || !says_of_others;
  return !says_of_others && (says_of_brand || (follows_brand_ && !names_others_));
}

bool Passage::gives_to_others(const Dimension& dimension) const {
  prose::Lexicon keywords;
  for (const std::string& keyword : dimension.keywords) keywords.add(keyword);
  std::vector<prose::Hit> hits;
  keywords.find(letters_, hits);
  std::erase_if(hits, [&](const prose::Hit& hit) { return !range_.contains(hit.range); });
  return !hits.empty() && std::ranges::all_of(hits, [&](const prose::Hit& hit) {
    return is_of_others(hit.range.begin);
  });
}

bool Passage::is_of_others(std::uint32_t letter) const {
  return of_others_[letter - range_.begin] && !of_brand_[letter - range_.begin];
}

}  // namespace sounding::brand
