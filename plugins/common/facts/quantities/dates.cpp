#include "dates.hpp"

#include "numbers.hpp"

#include <cmath>

namespace sounding::facts {
namespace {

struct Date {
  int year = 0;
  int month = 0;  ///< 0 where it is not given, as with the day.
  int day = 0;
};

bool is_year(double number) { return number > 1000 && number < 2100; }

Quantity period_of(Date date, Range range) {
  const auto as_number = [&](int month, int day) {
    return date.year * 10'000.0 + (date.month > 0 ? date.month : month) * 100 +
           (date.day > 0 ? date.day : day);
  };
  return {.range = range, .low = as_number(1, 1), .high = as_number(12, 31), .unit = &calendar};
}

/// Reads one part of a date after another. A part that is not there moves nothing.
struct DateReader {
  int year() {
    int value = 0;
    for (std::uint32_t place = at; place < at + 4; ++place) {
      const int digit = digit_at(place);
      if (digit < 0) return 0;
      value = value * 10 + digit;
    }
    if (!is_year(value) || digit_at(at + 4) >= 0) return 0;
    at += 4;
    return value;
  }

  /// A month or a day, between one of the marks `before` and one of `after`, where they have any.
  int part(int most, std::u32string_view before, std::u32string_view after) {
    if (!before.empty() && before.find(letters[at].code) == before.npos) return 0;
    const std::uint32_t begin = before.empty() ? letters.skip_space(at) : at + 1;
    std::uint32_t end = letters.skip(begin, &Letter::is_digit);
    int value = end == begin + 1   ? digit_at(begin)
                : end == begin + 2 ? digit_at(begin) * 10 + digit_at(begin + 1)
                                   : 0;
    if (const auto spelt =
            end == begin && !after.empty() ? read_number(letters, begin) : std::nullopt) {
      value = static_cast<int>(std::min(spelt->value, 99.0));
      end = spelt->end;
    }
    if (value < 1 || value > most) return 0;
    if (!after.empty()) end = letters.skip_space(end);
    if (!after.empty() && after.find(letters[end++].code) == after.npos) return 0;
    at = end;
    return value;
  }

  int month_name() {
    static const std::vector<std::string_view> names = words_of("months");
    static const Words any(names);
    const std::uint32_t size = letters[at].capital ? any.after(letters, at) : 0;
    if (size == 0) return 0;
    const auto name = std::ranges::find_if(names, [&](std::string_view one) {
      return std::ranges::equal(one, letters.all().subspan(at, size), {}, {}, &Letter::code);
    });
    at += size;
    return static_cast<int>((name - names.begin()) % 12) + 1;
  }

  void skip_filler() {
    static const Words ordinals(words_of("ordinal_endings"));
    at = letters.skip(at + ordinals.after(letters, at),
                      [](const Letter& letter) { return is_one_of(letter, U" ,.-"); });
  }

  int digit_at(std::uint32_t place) const {
    const char32_t code = letters[place].code;
    return code >= U'0' && code <= U'9' ? static_cast<int>(code - U'0')
                                        : numeral_value(letters[place]);
  }

  Letters letters;
  std::uint32_t at;
};

std::optional<Date> read_from_year(DateReader& reader) {
  Date date{reader.year()};
  if (date.year == 0) return std::nullopt;
  if (const std::uint32_t next = reader.letters.skip_space(reader.at);
      reader.letters[next].code == U'年') {
    reader.at = next + 1;
    date.month = reader.part(12, U"", U"月");
    if (date.month > 0) date.day = reader.part(31, U"", U"日号");
    return date;
  }
  const bool has_dots = reader.letters[reader.at].kind == Kind::dot;
  date.month = reader.part(12, U"-/.", U"");
  date.day = reader.part(31, U"-/.", U"");
  // 1999.9 is a price.
  return date.month == 0 || (has_dots && date.day == 0) ? std::nullopt : std::optional(date);
}

/// 28/03/2024 and 3/28/2024, but not 03/04/2024, which people read in two ways.
std::optional<Date> read_to_year(DateReader& reader) {
  const int first = reader.part(31, U"", U"");
  const int second = first > 0 ? reader.part(31, U"-/.", U"") : 0;
  if (second == 0 || !is_one_of(reader.letters[reader.at++], U"-/.")) return std::nullopt;
  const Date date{reader.year(), std::min(first, second), std::max(first, second)};
  const bool is_clear = date.month <= 12 && (date.day > 12 || date.day == date.month);
  return date.year > 0 && is_clear ? std::optional(date) : std::nullopt;
}

std::optional<Date> read_in_english(DateReader& reader) {
  Date date{.day = reader.part(31, U"", U"")};
  if (date.day > 0) reader.skip_filler();
  date.month = reader.month_name();
  if (date.month == 0) return std::nullopt;
  reader.skip_filler();
  if (date.day == 0) date.day = reader.part(31, U"", U"");
  reader.skip_filler();
  date.year = reader.year();
  return date.year == 0 ? std::nullopt : std::optional(date);
}

}  // namespace

std::optional<Quantity> read_date(Letters letters, std::uint32_t at) {
  for (const auto read : {read_from_year, read_to_year, read_in_english}) {
    DateReader reader{letters, at};
    if (const std::optional<Date> date = read(reader)) return period_of(*date, {at, reader.at});
  }
  return std::nullopt;
}

std::optional<Quantity> as_year(const Quantity& number) {
  if (number.unit != nullptr || number.is_range() || number.step != 1 || !is_year(number.low))
    return std::nullopt;
  Quantity year = period_of({static_cast<int>(number.low)}, number.range);
  year.bound = number.bound;
  year.is_about = number.is_about;
  return year;
}

}  // namespace sounding::facts
