// Which brands a citation speaks for: those of its sentence, list item, table row or section.
#pragma once

#include "common/citing/answer.hpp"

#include <sounding/code_points.hpp>

#include <string_view>
#include <vector>

namespace sounding::citing {

using Mentions = std::vector<const Answer::Mention*>;

class Passages {
 public:
  /// It borrows the answer.
  explicit Passages(const Answer& answer);

  /// Whether the verdict says where each brand is named.
  bool are_known() const { return are_known_; }

  /// The mentions that a citation at this code point supports. None in a passage about no brand.
  Mentions at(std::int64_t position) const;

 private:
  struct Line {
    std::string_view text;
    Span span;
    int depth = 0;  ///< A line belongs to the nearest one above it with less.
    bool is_row = false;
  };

  Mentions within(Span span) const;
  Mentions in_row(std::size_t row, std::uint32_t position) const;
  Mentions in_line(const Line& line, std::uint32_t position) const;
  Mentions above(std::size_t line) const;

  std::vector<Line> lines_;           ///< Without the blank ones.
  Mentions mentions_;                 ///< In order.
  std::vector<std::uint32_t> marks_;  ///< The positions of all citations, in order.
  bool are_known_ = true;
};

}  // namespace sounding::citing
