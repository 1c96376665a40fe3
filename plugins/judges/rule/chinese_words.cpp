#include "chinese_words.hpp"

#include <unicode/brkiter.h>
#include <unicode/uchar.h>

#include <cstdint>
#include <memory>
#include <stdexcept>

namespace sounding::rule {
namespace {

constexpr int context_characters = 4;

bool is_han(UChar32 letter) { return u_hasBinaryProperty(letter, UCHAR_IDEOGRAPHIC) != 0; }

icu::BreakIterator& word_breaks() {
  thread_local const std::unique_ptr<icu::BreakIterator> breaks([] {
    UErrorCode status = U_ZERO_ERROR;
    auto* made = icu::BreakIterator::createWordInstance(icu::Locale::getChinese(), status);
    if (U_FAILURE(status)) throw std::runtime_error(u_errorName(status));
    return made;
  }());
  return *breaks;
}

/// The parts of its word that stand before and after a character, by ICU's dictionary.
struct RestOfWord {
  std::string before;
  std::string after;
};

RestOfWord rest_of_word(const Occurrence& found) {
  std::string_view before = found.before;
  std::string_view after = found.after;
  for (int count = 0; count < context_characters; ++count) {
    if (is_han(last_of(before))) before = without_last(before);
    if (is_han(first_of(after))) after = without_first(after);
  }
  auto text = icu::UnicodeString::fromUTF8(found.before.substr(before.size()));
  const std::int32_t begin = text.length();
  const std::int32_t end = text.append(first_of(found.term)).length();
  text += icu::UnicodeString::fromUTF8(found.after.substr(0, found.after.size() - after.size()));

  icu::BreakIterator& breaks = word_breaks();
  breaks.setText(text);
  const std::int32_t word_end = breaks.following(begin);
  RestOfWord rest;
  text.tempSubStringBetween(breaks.previous(), begin).toUTF8String(rest.before);
  text.tempSubStringBetween(end, word_end).toUTF8String(rest.after);
  return rest;
}

bool is_numeral(UChar32 letter) { return is_han(letter) && u_getNumericValue(letter) >= 0; }

}  // namespace

bool is_piece_of_word(const Occurrence& found) {
  if (!without_first(found.term).empty() || !is_han(first_of(found.term))) return false;
  const bool is_number = is_numeral(first_of(found.term));
  if (is_number && (is_numeral(last_of(found.before)) || is_numeral(first_of(found.after)))) {
    return true;
  }
  // The dictionary also lists phrases in which the character keeps its sense: 这是, 是的, 红色.
  static const RE2 harmless_before(
      "^(并?不|[没沒]有?|[这這那它他她我你就也都正真才很有为得答第小]|确实|的确|不[仅只但光])?$");
  static const RE2 harmless_after("^([的了啊呀吧在色朝代国省市字型性季]|一?[个种]|元素)?$");
  static const RE2 measure_word("^[只条次年月天位名本张件颗岁倍元米层根块人]$");
  const RestOfWord rest = rest_of_word(found);
  return !fits(rest.before, harmless_before) ||
         !(fits(rest.after, harmless_after) || (is_number && fits(rest.after, measure_word)));
}

}  // namespace sounding::rule
