// Numbers in digits, Chinese numerals or both: 1,412, 45.98万, 45万8, 两千五, 20k.
#pragma once

#include "wording.hpp"

#include <optional>

namespace sounding::facts {

struct Number {
  double value = 0;
  double step = 1;        ///< What its last digit is worth.
  double multiplier = 1;  ///< The 万 or k that is part of the value.
  std::uint32_t end = 0;
  bool is_in_words = false;
  bool is_open = false;   ///< It has a plus: 700+.
  bool has_more = false;  ///< It has 多 or 余: 二十多万.
};

/// What one Chinese digit is worth, or -1.
int numeral_value(const Letter& letter);

/// Whether a number may start with a letter. It is a quick test.
bool may_start_number(const Letter& letter);

std::optional<Number> read_number(Letters letters, std::uint32_t at);

/// Multiplies by the 万 or k at the number's end, if there is one.
void take_multiplier(Letters letters, Number& number);

}  // namespace sounding::facts
