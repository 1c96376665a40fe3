#pragma once

#include "base/text.hpp"

namespace sounding {

/// Whether a name or a title is printable, has no line break, and fits in that many columns.
inline bool is_one_line(std::string_view text, std::size_t widest) {
  return display_width(text) <= widest && printable(text) == text &&
         text.find('\n') == std::string_view::npos;
}

}  // namespace sounding
