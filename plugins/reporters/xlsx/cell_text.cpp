// libxlsxwriter 1.1.4 counts code points where Excel counts UTF-16 units, stops at a NUL, and
// escapes control characters but not U+FFFE, U+FFFF or text that already looks like an escape.
#include "cell_text.hpp"

#include <algorithm>
#include <cctype>

namespace sounding::xlsx {
namespace {

constexpr std::size_t cell_limit = 32'767;

std::string_view first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  return text.substr(0, lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
}

/// The closing underscore is not asked for: it may come from escaping the next character.
bool starts_like_escape(std::string_view text) {
  const auto is_hex = [](unsigned char digit) { return std::isxdigit(digit) != 0; };
  return text.size() >= 6 && text.starts_with("_x") &&
         std::ranges::all_of(text.substr(2, 4), is_hex);
}

/// What must stand for the first character, or nothing where it can stand for itself.
std::string_view escape_of_first(std::string_view text) {
  if (text.front() == '\0') return "_x0000_";
  if (text.starts_with("\xEF\xBF\xBE")) return "_xFFFE_";
  if (text.starts_with("\xEF\xBF\xBF")) return "_xFFFF_";
  return starts_like_escape(text) ? "_x005F_" : "";
}

/// Appends what fits in `room` UTF-16 units, and says whether that was everything. An escape is
/// charged in full, because the library counts it so.
bool append_within(std::string& cell, std::string_view text, std::size_t room) {
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    const std::string_view escape = escape_of_first(text);
    const std::size_t units = std::max<std::size_t>(escape.size(), character.size() == 4 ? 2 : 1);
    if (units > room) return false;
    room -= units;
    cell += escape.empty() ? character : escape;
    text.remove_prefix(character.size());
  }
  return true;
}

}  // namespace

std::string cell_text(std::string_view text, std::string_view cut_mark) {
  std::string cell;
  if (append_within(cell, text, cell_limit)) return cell;
  cell.clear();
  append_within(cell, text, cell_limit - cut_mark.size());
  return cell += cut_mark;
}

std::size_t wrapped_lines(std::string_view text, double width) {
  std::size_t lines = 1;
  double used = 0;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    const double advance = character.size() >= 3 ? 2.1 : 1.05;
    used += advance;
    if (character == "\n" || used > width) {
      ++lines;
      used = advance;
    }
    text.remove_prefix(character.size());
  }
  return lines;
}

}  // namespace sounding::xlsx
