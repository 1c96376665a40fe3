// Finds the texts of `contains`, `contains_any` and `excludes` as whole words.
#pragma once

#include "text.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace sounding::rule {

class KeywordSearch {
 public:
  /// The text must outlive the search.
  explicit KeywordSearch(std::string_view text) : text_(text), folded_(folded(text)) {}

  /// Whether a folded keyword occurs, other than inside a longer word or number.
  bool finds(std::string_view keyword);

 private:
  bool is_boundary(std::size_t at);
  bool ends_as_plural(const Occurrence& found);
  Occurrence with_capitals(const Occurrence& place);

  std::string_view text_;
  std::string folded_;
  std::string line_;  ///< The line last asked for, with its capitals.
  std::size_t line_begin_ = std::string::npos;
};

}  // namespace sounding::rule
