#include "markup.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

namespace sounding::prose::markup {
namespace {

using namespace std::string_view_literals;

constexpr auto npos = std::string_view::npos;

char byte_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\n'; }

template <class Predicate>
std::size_t skip_while(std::string_view text, std::size_t at, Predicate matches) {
  while (at < text.size() && matches(text[at])) ++at;
  return at;
}

std::size_t line_length(std::string_view text) { return std::min(text.find('\n'), text.size()); }

bool is_alphanumeric(char byte) { return is_letter(byte) || is_digit(byte); }

bool is_top_level_domain(std::string_view label) {
  static constexpr std::array domains = std::to_array<std::string_view>(
      {"com",   "cn",  "net",  "org",    "io",   "ai",    "co",   "gov",  "edu", "app",  "dev",
       "info",  "biz", "tv",   "cc",     "me",   "uk",    "de",   "fr",   "jp",  "kr",   "hk",
       "tw",    "sg",  "au",   "ca",     "nz",   "eu",    "ru",   "xyz",  "top", "shop", "tech",
       "store", "vip", "site", "online", "club", "cloud", "link", "live", "us",  "COM",  "CN"});
  return std::ranges::find(domains, label) != domains.end();
}

/// Whether the text starts with a Han character, U+4000 to U+9FFF.
bool starts_with_han(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  return lead >= 0xE4 && lead <= 0xE9 && text.size() >= 3;
}

}  // namespace

std::size_t link_target(std::string_view text) {
  if (text.starts_with('[')) {
    const std::size_t end = skip_while(text, 1, is_alphanumeric);
    return byte_at(text, end) == ']' ? end + 1 : 0;
  }
  if (!text.starts_with('(')) return 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == '(') {
      if (at > 0 && text[at - 1] == ']') break;  // The next link: this one was never closed.
      ++depth;
    } else if (text[at] == ')' && --depth == 0) {
      return at + 1;
    }
  }
  return 0;
}

std::size_t address_tail(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size()) {
    const char byte = text[at];
    if (is_alphanumeric(byte) ||
        (byte > ' ' && byte < 0x7F && "\"<>()[]|*`"sv.find(byte) == npos)) {
      ++at;
      continue;
    }
    // Chinese prose follows an address without a space; it is a path only after a delimiter.
    if (at == 0 || "/=#_-+"sv.find(text[at - 1]) == npos || !starts_with_han(text.substr(at)))
      break;
    while (at < text.size() && starts_with_han(text.substr(at))) at += 3;
  }
  while (at > 0 && ".,;:!?"sv.find(text[at - 1]) != npos) --at;
  return at;
}

std::size_t host_tail(std::string_view text) {
  constexpr int most_labels = 6;
  std::size_t length = 0;
  std::size_t dot = 0;
  for (int labels = 0; labels < most_labels && byte_at(text, dot) == '.'; ++labels) {
    const std::size_t end =
        skip_while(text, dot + 1, [](char byte) { return is_alphanumeric(byte) || byte == '-'; });
    std::string_view label = text.substr(dot + 1, end - dot - 1);
    if (label.ends_with('-')) label.remove_suffix(1);
    if (label.empty()) break;
    // Whatever small letters follow a host make it another: example.io.scam.test.
    const bool goes_on = labels > 0 && label.front() >= 'a' && label.size() > 1;
    if (goes_on || is_top_level_domain(label)) length = dot + 1 + label.size();
    dot = end;
  }
  return length;
}

std::size_t source_line(std::string_view text) {
  if (!text.starts_with('[')) return 0;
  const std::string_view line = text.substr(0, line_length(text));
  const std::size_t close = line.find(']');
  if (close == npos) return 0;
  const bool defines = byte_at(line, close + 1) == ':';
  const bool has_address = line.find("://", close) != npos;
  const bool is_source = citation_mark(line) > 0 ? defines || has_address : defines && has_address;
  return is_source ? line.size() : 0;
}

std::size_t citation_mark(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> forms{
      {{"-\n", "\n"},
       {"-\r\n", "\r\n"},
       {"[", "]"},
       {"[^", "]"},
       {"[^", "^]"},
       {"[citation:", "]"}}};
  for (const auto& [open, close] : forms) {
    if (byte_at(text, 0) != open.front() || !text.starts_with(open)) continue;
    const std::size_t end = skip_while(text, open.size(), is_digit);
    const std::size_t digits = end - open.size();
    if (digits >= 1 && digits <= 2 && text.substr(end).starts_with(close)) {
      return end + close.size();
    }
  }
  return 0;
}

std::size_t html_tag(std::string_view text) {
  for (const auto& [open, end] :
       {std::pair("<think>"sv, "</think>"sv), {"<thinking>", "</thinking>"}}) {
    if (!text.starts_with(open)) continue;
    const std::size_t close = text.find(end);
    return close == npos ? text.size() : close + end.size();
  }
  static constexpr std::array tags = std::to_array<std::string_view>(
      {"a",    "b",  "br", "code",  "del",  "div",    "em",  "font", "i", "img", "li",
       "mark", "ol", "p",  "small", "span", "strong", "sub", "sup",  "u", "ul"});
  const std::size_t name = text.starts_with("</") ? 2 : 1;
  const std::size_t name_end = skip_while(text, name, is_alphanumeric);
  if (std::ranges::find(tags, text.substr(name, name_end - name)) == tags.end()) return 0;
  const std::size_t end = text.find_first_of("<>\n", name_end);
  return byte_at(text, end) == '>' ? end + 1 : 0;
}

std::size_t entity(std::string_view text, char32_t& code) {
  static constexpr std::array<std::pair<std::string_view, char32_t>, 9> named{{{"&amp;", U'&'},
                                                                               {"&nbsp;", U' '},
                                                                               {"&lt;", U'<'},
                                                                               {"&gt;", U'>'},
                                                                               {"&quot;", U'"'},
                                                                               {"&apos;", U'\''},
                                                                               {"&rsquo;", U'’'},
                                                                               {"&reg;", U'®'},
                                                                               {"&trade;", U'™'}}};
  for (const auto& [name, character] : named) {
    if (!text.starts_with(name)) continue;
    code = character;
    return name.size();
  }
  if (!text.starts_with("&#")) return 0;
  text = text.substr(0, "&#x0010FFFF;"sv.size());
  const bool hexadecimal = (byte_at(text, 2) | 0x20) == 'x';
  std::uint32_t number = 0;
  const auto [end, error] =
      std::from_chars(text.data() + (hexadecimal ? 3 : 2), text.data() + text.size(), number,
                      hexadecimal ? 16 : 10);
  const auto length = static_cast<std::size_t>(end - text.data());
  if (error != std::errc() || byte_at(text, length) != ';' || number < ' ' || number > 0x10FFFF) {
    return 0;
  }
  code = number;
  return length + 1;
}

std::size_t bullet(std::string_view text) {
  static constexpr std::array marks =
      std::to_array<std::string_view>({"- ", "* ", "+ ", "-\t", "*\t", "•\t", "•", "·", "●"});
  for (const std::string_view mark : marks) {
    if (byte_at(text, 0) == mark.front() && text.starts_with(mark)) return mark.size();
  }
  return 0;
}

std::size_t item_number(std::string_view text) {
  const std::size_t end = skip_while(text, 0, is_digit);
  if (end == 0 || end > 2) return 0;
  for (const std::string_view mark : {".\t", ".", ")", "、", "）", "．"}) {
    if (!text.substr(end).starts_with(mark)) continue;
    return is_digit(byte_at(text, end + mark.size())) ? 0 : end + mark.size();
  }
  return 0;
}

std::size_t ruled_line(std::string_view text) {
  const std::size_t end =
      skip_while(text, 0, [](char byte) { return "-*_=|: \r"sv.find(byte) != npos; });
  const auto strokes = std::ranges::count_if(text.substr(0, end),
                                             [](char byte) { return byte != ' ' && byte != '\r'; });
  return strokes >= 3 && byte_at(text, end) == '\n' ? end : 0;
}

}  // namespace sounding::prose::markup
