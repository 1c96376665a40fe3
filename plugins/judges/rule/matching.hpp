#pragma once

#include <string>
#include <string_view>

namespace sounding::rule {

/// The text without differences of case and width.
std::string folded(std::string_view text);

/// As `folded`, and with 1,000 spelt 1000. Both sides of `states` are in this form.
std::string comparable(std::string_view text);

/// An acceptable answer.
struct Expected {
  std::string text;
  bool is_quantity = false;  ///< Zeros after its last decimal change nothing, unlike a version's.
};

/// Whether the answer has the expected text other than as part of a longer word or number.
bool states(std::string_view answer, const Expected& expected);

}  // namespace sounding::rule
