#include "matching.hpp"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>

namespace sounding::rule {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view minus_sign = "−";

bool is_digit(UChar32 letter) { return letter >= '0' && letter <= '9'; }

std::size_t run_of(std::string_view letters, std::string_view text) {
  return std::min(text.find_first_not_of(letters), text.size());
}

UChar32 first_of(std::string_view text) {
  if (text.empty()) return 0;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t at = 0;
  UChar32 letter = 0;
  U8_NEXT_OR_FFFD(bytes, at, text.size(), letter);
  return letter;
}

UChar32 last_of(std::string_view text) {
  std::size_t start = text.size();
  while (start > 0 && U8_IS_TRAIL(text[--start])) {
  }
  return first_of(text.substr(start));
}

/// Chinese, Japanese, Korean and Thai put no space after a word, so no neighbour lengthens one.
bool joins_words(UChar32 letter) {
  const auto line_break = u_getIntPropertyValue(letter, UCHAR_LINE_BREAK);
  return u_isalnum(letter) && (line_break == U_LB_ALPHABETIC || line_break == U_LB_AMBIGUOUS ||
                               line_break == U_LB_HEBREW_LETTER || line_break == U_LB_NUMERIC);
}

bool starts_cleanly(std::string_view before, std::string_view term) {
  const UChar32 previous = last_of(before);
  const bool is_negative = term.starts_with('-') && is_digit(first_of(term.substr(1)));
  if (joins_words(previous) && (is_negative || joins_words(first_of(term)))) return false;
  if (previous != '.' && previous != '-' && previous != '/') return true;
  if (!is_digit(first_of(term))) return true;
  const UChar32 earlier = last_of(before.substr(0, before.size() - 1));
  if (previous == '-') return joins_words(earlier);  // 3-4 is a range, and -4 another number.
  return !is_digit(earlier) && (previous != '.' || (earlier != ' ' && earlier != 0));
}

bool ends_cleanly(const Expected& expected, std::string_view after) {
  const std::string_view term = expected.text;
  if (!is_digit(last_of(term))) return !joins_words(last_of(term)) || !joins_words(first_of(after));

  const bool is_number = run_of("-.0123456789", term) == term.size();
  const bool has_decimals = term.find('.') != std::string_view::npos;
  if (is_number && !has_decimals && after.starts_with(".0")) {
    after.remove_prefix(1 + run_of("0", after.substr(1)));
  } else if (expected.is_quantity && has_decimals) {
    after.remove_prefix(run_of("0", after));
  }
  const UChar32 next = first_of(after);
  if (next == '.' || next == '/') return !is_digit(first_of(after.substr(1)));
  return is_number ? !is_digit(next) : !joins_words(next);  // A unit may follow a number: 4kg.
}

}  // namespace

std::string folded(std::string_view text) {
  std::string result;
  icu::StringByteSink<std::string> sink(&result, static_cast<std::int32_t>(text.size()));
  UErrorCode status = U_ZERO_ERROR;
  const auto* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (U_SUCCESS(status)) folding->normalizeUTF8(0, text, sink, nullptr, status);
  if (U_FAILURE(status)) throw std::runtime_error(u_errorName(status));
  return result;
}

std::string comparable(std::string_view text) {
  // Before folding, which makes the Chinese comma between two numbers look like a separator.
  std::string plain;
  while (!text.empty()) {
    const bool groups_thousands = text.front() == ',' && is_digit(last_of(plain)) &&
                                  run_of(decimal_digits, text.substr(1)) == 3;
    const bool is_minus = text.starts_with(minus_sign);
    if (!groups_thousands) plain += is_minus ? '-' : text.front();
    text.remove_prefix(is_minus ? minus_sign.size() : 1);
  }
  return folded(plain);
}

bool states(std::string_view answer, const Expected& expected) {
  const std::string_view term = expected.text;
  for (auto at = answer.find(term); at != std::string_view::npos; at = answer.find(term, at + 1)) {
    if (starts_cleanly(answer.substr(0, at), term) &&
        ends_cleanly(expected, answer.substr(at + term.size()))) {
      return true;
    }
  }
  return false;
}

}  // namespace sounding::rule
