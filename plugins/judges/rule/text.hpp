// The forms in which texts are compared, and a look at what stands beside a place in one.
#pragma once

#include <re2/re2.h>
#include <unicode/umachine.h>

#include <cstddef>
#include <string>
#include <string_view>

namespace sounding::rule {

/// Follows the digits of 4️⃣, and in a comparable text those of ④.
inline constexpr std::string_view keycap = "\u20E3";

/// The text without differences of case and width.
std::string folded(std::string_view text);

/// As `folded`, byte for byte, but A to Z keep their case.
std::string folded_with_capitals(std::string_view text);

/// As `folded`, with 1,000 spelt 1000, and with ④ and a footnote's ⁴ kept apart from 4.
std::string comparable(std::string_view text);

/// The first or last character, or 0.
UChar32 first_of(std::string_view text);
UChar32 last_of(std::string_view text);

std::string_view without_first(std::string_view text);
std::string_view without_last(std::string_view text);

/// How many bytes at the start are among the ASCII `letters`.
std::size_t run_of(std::string_view letters, std::string_view text);

inline bool is_digit(UChar32 letter) { return letter >= '0' && letter <= '9'; }

/// Chinese, Japanese, Korean and Thai put no space after a word, so no neighbour lengthens one.
bool joins_words(UChar32 letter);

/// A pattern that starts with `^` or ends with `$` reads only that end, however long the text is.
inline bool fits(std::string_view text, const RE2& pattern) {
  return RE2::PartialMatch(text, pattern);
}

/// The text without the pattern's first group, which must lie at that end.
std::string_view without_match_at_start(std::string_view text, const RE2& pattern);
std::string_view without_match_at_end(std::string_view text, const RE2& pattern);

/// One place where a term stands in a text.
struct Occurrence {
  Occurrence(std::string_view whole, std::size_t at, std::size_t size)
      : text(whole),
        before(whole.substr(0, at)),
        term(whole.substr(at, size)),
        after(whole.substr(at + size)) {}

  std::string_view text;
  std::string_view before;
  std::string_view term;
  std::string_view after;
};

/// Offers each occurrence in order, until one is accepted.
template <class Accept>
bool any_occurrence(std::string_view text, std::string_view term, Accept accept) {
  for (auto at = text.find(term); at != std::string_view::npos; at = text.find(term, at + 1)) {
    if (accept(Occurrence(text, at, term.size()))) return true;
  }
  return false;
}

}  // namespace sounding::rule
