// libxlsxwriter 1.1.4 counts code points where Excel counts UTF-16 units, stops at a NUL, copies
// control characters into charts, and does not escape U+FFFE, U+FFFF or what looks like an escape.
#include "cell_text.hpp"

#include "common/tabular/characters.hpp"

#include <sounding/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace sounding::xlsx {
namespace {

using tabular::first_character;

/// The closing underscore is not asked for: it may come from escaping the next character.
bool starts_like_escape(std::string_view text) {
  const auto is_hex = [](unsigned char digit) { return std::isxdigit(digit) != 0; };
  return text.size() >= 6 && text.starts_with("_x") &&
         std::ranges::all_of(text.substr(2, 4), is_hex);
}

/// What must stand for the first character, or nothing where it can stand for itself.
std::string escape_of_first(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < ' ' && lead != '\n' && lead != '\t') return fmt::format("_x{:04X}_", lead);
  if (text.starts_with("\xEF\xBF\xBE")) return "_xFFFE_";
  if (text.starts_with("\xEF\xBF\xBF")) return "_xFFFF_";
  return starts_like_escape(text) ? "_x005F_" : "";
}

/// Appends what fits in `room` UTF-16 units, and says whether that was everything. An escape is
/// charged in full, because the library counts it so.
bool append_within(std::string& cell, std::string_view text, std::size_t room) {
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    const std::string escape = escape_of_first(text);
    const std::size_t units = std::max(escape.size(), tabular::utf16_units(character));
    if (units > room) return false;
    room -= units;
    cell += escape.empty() ? character : escape;
    text.remove_prefix(character.size());
  }
  return true;
}

double advance_of(std::string_view character) { return character.size() >= 3 ? 2.1 : 1.05; }

bool is_one_of(char byte, std::string_view bytes) {
  return bytes.find(byte) != std::string_view::npos;
}

}  // namespace

std::string cell_text(std::string_view text, std::string_view cut_mark) {
  std::string cell;
  if (append_within(cell, text, tabular::cell_limit)) return cell;
  cell.clear();
  append_within(cell, text, tabular::cell_limit - cut_mark.size());
  return cell += cut_mark;
}

std::string sheet_name(std::string_view text) {
  constexpr std::size_t room = 27;
  std::string plain(text);
  std::ranges::replace_if(
      plain, [](char byte) { return (byte & 0xE0) == 0 || is_one_of(byte, "[]:*?/\\'"); }, ' ');
  std::string name;
  append_within(name, plain, room);
  return name.empty() ? "-" : name;
}

std::string link_target(std::string_view url) {
  constexpr std::size_t longest_target = 2079;
  constexpr std::size_t longest_fragment = 255;
  const std::string scheme = ascii_lower(url.substr(0, url.find("://")));
  const bool is_web = scheme == "http" || scheme == "https";
  if (!is_web || scheme.size() == url.size()) return "";

  std::string target = scheme;
  for (const char byte : url.substr(scheme.size())) {
    const auto code = static_cast<unsigned char>(byte);
    const bool is_plain = code > ' ' && code < 0x7F && !is_one_of(byte, "\"<>[]\\^`{|}");
    target += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
  const std::size_t fragment = std::min(target.find('#'), target.size());
  if (target.size() - fragment > longest_fragment) target.resize(fragment);

  // The library takes these, anywhere in an address, for a link to a file, a sheet or a mailbox.
  for (const char* kind : {"external:", "internal:", "mailto:"}) {
    if (target.find(kind) != std::string::npos) return "";
  }
  return target.size() > longest_target ? "" : target;
}

double width_of_text(std::string_view text) {
  double widest = 0;
  double used = 0;
  while (!text.empty()) {
    const std::string_view character = tabular::take_characters(text, 1);
    used = character == "\n" ? 0 : used + advance_of(character);
    widest = std::max(widest, used);
  }
  return widest;
}

std::size_t wrapped_lines(std::string_view text, double width) {
  std::size_t lines = 1;
  double used = 0;
  while (!text.empty()) {
    const std::string_view character = tabular::take_characters(text, 1);
    used += advance_of(character);
    if (character == "\n" || used > width) {
      ++lines;
      used = character == "\n" ? 0 : advance_of(character);
    }
  }
  return lines;
}

}  // namespace sounding::xlsx
