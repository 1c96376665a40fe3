#include "numbers.hpp"

#include <array>

namespace sounding::facts {
namespace {

constexpr std::uint32_t most_digits = 15;

/// Markup parts two numbers: 5218*1998, or 30[1]5.
bool continues_digits(const Letter& letter) {
  return letter.code >= U'0' && letter.code <= U'9' && !letter.after_markup;
}

bool is_group_of_three(Letters letters, std::uint32_t at) {
  return letters[at].code == U',' && letters.skip(at + 1, continues_digits) == at + 4;
}

std::optional<Number> read_digits(Letters letters, std::uint32_t at) {
  if (letters[at].code < U'0' || letters[at].code > U'9') return std::nullopt;
  Number number{.end = at};
  const auto take_run = [&] {
    const std::uint32_t begin = number.end;
    for (const std::uint32_t end = letters.skip(begin + 1, continues_digits); number.end < end;)
      number.value = number.value * 10 + (letters[number.end++].code - U'0');
    return number.end - begin;
  };
  for (const bool may_group = take_run() <= 3;
       may_group && is_group_of_three(letters, number.end);) {
    ++number.end;
    take_run();
  }
  if (letters[number.end].kind == Kind::dot && continues_digits(letters[number.end + 1])) {
    ++number.end;
    double divisor = 1;
    for (std::uint32_t decimals = take_run(); decimals > 0; --decimals) divisor *= 10;
    number.value /= divisor;
    number.step = 1 / divisor;
  }
  if (number.end - at > most_digits) return std::nullopt;
  return number;
}

double place_value(const Letter& letter) {
  return letter.code == U'十' ? 10 : letter.code == U'百' ? 100 : letter.code == U'千' ? 1000 : 0;
}

/// Numerals below 万. Two digits in a row, as in 三四十, are a guess and no number.
std::optional<Number> read_numerals(Letters letters, std::uint32_t at) {
  Number number{.end = at, .is_in_words = true};
  double place = 10'000;
  bool skips_places = false;
  while (true) {
    const int digit = numeral_value(letters[number.end]);
    if (digit == 0 && number.end > at && !skips_places) {
      skips_places = true;
      ++number.end;
      continue;
    }
    const std::uint32_t next = digit > 0 ? number.end + 1 : number.end;
    const double next_place = place_value(letters[next]);
    if (next_place > 0 && next_place < place && (digit > 0 || next_place == 10)) {
      place = next_place;
      number.value += std::max(digit, 1) * place;
      number.end = next + 1;
      continue;
    }
    if (digit > 0 && numeral_value(letters[next]) > 0) return std::nullopt;
    // 两千五 is 2500.
    if (digit > 0) number.value += digit * (skips_places || number.end == at ? 1 : place / 10);
    number.end = next;
    return next == at ? std::nullopt : std::optional(number);
  }
}

void take_spoken_decimals(Letters letters, Number& number) {
  if (letters[number.end].code != U'点' || numeral_value(letters[number.end + 1]) < 0) return;
  for (++number.end; numeral_value(letters[number.end]) >= 0 && number.step > 1e-6; ++number.end) {
    number.step /= 10;
    number.value += numeral_value(letters[number.end]) * number.step;
  }
}

std::optional<Number> read_words(Letters letters, std::uint32_t at) {
  static const std::vector<std::string_view> names = words_of("number_words");
  static const Words english(names);
  if (const std::uint32_t size = english.after(letters, at); size > 0) {
    const auto name = std::ranges::find_if(names, [&](std::string_view one) {
      return std::ranges::equal(one, letters.all().subspan(at, size), {}, {}, &Letter::code);
    });
    return Number{static_cast<double>(name - names.begin() + 1), 1, 1, at + size, true};
  }
  if (letters[at].code == U'半') return Number{0.5, 0.1, 1, at + 1, true};
  if (prose::starts_at(letters, at, U"百万")) return Number{100, 1, 1, at + 1, true};
  std::optional<Number> number = read_numerals(letters, at);
  if (number) take_spoken_decimals(letters, *number);
  return number;
}

/// What follows the multiplier in 45万8, 45万8千, 3千5 and 四十五万八千.
void take_remainder(Letters letters, Number& number) {
  const std::uint32_t at = letters[number.end].code == U'零' ? number.end + 1 : number.end;
  if (letters[at].after_markup || !letters[number.end - 1].is_ideograph()) return;
  std::optional<Number> rest = read_digits(letters, at);
  if (!rest) rest = read_numerals(letters, at);
  if (!rest || rest->step != 1 || is_one_of(letters[rest->end], U"年座个款月天万")) return;
  double place = place_value(letters[rest->end]);
  if (place > 0) {
    ++rest->end;
  } else {
    place = rest->value < 10 && at == number.end ? number.multiplier / 10 : 1;
  }
  if (rest->value * place >= number.multiplier) return;
  number.value += rest->value * place;
  number.step = place;
  number.end = rest->end;
}

}  // namespace

int numeral_value(const Letter& letter) {
  if (!letter.is_ideograph()) return -1;
  if (letter.code == U'两') return 2;
  if (letter.code == U'〇') return 0;
  const std::size_t value = std::u32string_view(U"零一二三四五六七八九").find(letter.code);
  return value == std::u32string_view::npos ? -1 : static_cast<int>(value);
}

bool may_start_number(const Letter& letter) {
  return letter.is_digit() || is_one_of(letter, U"一二两三四五六七八九十百半otfsen");
}

void take_multiplier(Letters letters, Number& number) {
  struct Multiplier {
    std::u32string_view word;
    double value;
  };
  static constexpr std::array<Multiplier, 10> multipliers{{{U"百万", 1e6},
                                                           {U"千万", 1e7},
                                                           {U"万亿", 1e12},
                                                           {U"万", 1e4},
                                                           {U"亿", 1e8},
                                                           {U"千", 1e3},
                                                           {U"k", 1e3},
                                                           {U"thousand", 1e3},
                                                           {U"million", 1e6},
                                                           {U"billion", 1e9}}};
  const std::uint32_t at = letters.skip_space(number.end);
  for (const auto& [word, value] : multipliers) {
    if (!prose::starts_at(letters, at, word)) continue;
    number.value *= value;
    number.step *= value;
    number.multiplier = value;
    number.end = at + static_cast<std::uint32_t>(word.size());
    return;
  }
}

std::optional<Number> read_number(Letters letters, std::uint32_t at) {
  std::optional<Number> number =
      letters[at].is_digit() ? read_digits(letters, at) : read_words(letters, at);
  if (!number) return std::nullopt;
  const auto take_more = [&] {
    if (!is_one_of(letters[number->end], U"多余+") || letters[number->end + 1].is_digit()) return;
    (letters[number->end].code == U'+' ? number->is_open : number->has_more) = true;
    ++number->end;
  };
  take_more();
  take_multiplier(letters, *number);
  if (number->multiplier > 1) {
    take_remainder(letters, *number);
    take_more();
  }
  return number;
}

}  // namespace sounding::facts
