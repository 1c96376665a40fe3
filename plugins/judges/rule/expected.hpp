// Whether an answer gives what its question expects.
#pragma once

#include <string>
#include <string_view>

namespace sounding::rule {

/// An acceptable answer.
struct Expected {
  std::string text;
  bool is_quantity = false;  ///< Zeros after its last decimal change nothing, unlike a version's.
};

/// Whether the answer says the expected text, as a word or number of its own that it does not
/// deny. All three texts are in the form that `comparable` gives.
bool states(std::string_view answer, const Expected& expected, std::string_view question);

}  // namespace sounding::rule
