// Steps through valid UTF-8.
#pragma once

#include <cstddef>
#include <string_view>

namespace sounding::tabular {

/// The most UTF-16 units that Excel takes in a cell.
inline constexpr std::size_t cell_limit = 32'767;

inline std::string_view first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  return text.substr(0, lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
}

inline std::size_t utf16_units(std::string_view character) { return character.size() == 4 ? 2 : 1; }

/// Removes up to `count` characters from the front of `text`, and returns them.
inline std::string_view take_characters(std::string_view& text, std::size_t count) {
  const std::string_view whole = text;
  for (; count > 0 && !text.empty(); --count) text.remove_prefix(first_character(text).size());
  return whole.substr(0, whole.size() - text.size());
}

}  // namespace sounding::tabular
