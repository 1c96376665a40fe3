#include "formats/number_format.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <vector>

namespace sounding {
namespace {

constexpr auto npos = std::string_view::npos;

/// One of a code's parts between semicolons: for positive numbers, negative ones, and zero.
struct Section {
  void add_literal(std::string_view text) { (digits.empty() ? before : after) += text; }

  std::string before;
  std::string digits;  ///< Such as "#,##0.00".
  std::string after;
  bool is_percent = false;
  bool is_time = false;
  bool is_duration = false;
  bool is_general = false;
};

/// A colour, a condition, a currency as in [$¥-804], or elapsed time as in [h].
void read_bracket(std::string_view inside, Section& section) {
  if (inside.starts_with('$')) section.add_literal(inside.substr(1, inside.find('-') - 1));
  if (!inside.empty() && inside.find_first_not_of("hmsHMS") == npos) section.is_duration = true;
  if (inside.find_first_of("<=>") == 0) section.is_general = true;
}

void read_symbol(char symbol, Section& section) {
  const auto is_among = [&](std::string_view symbols) {
    return symbols.find(static_cast<char>(std::tolower(static_cast<unsigned char>(symbol)))) !=
           npos;
  };
  if (is_among("0#") || (is_among(".,") && !section.digits.empty())) {
    // Text between digits, as in a telephone number's format.
    if (!section.after.empty()) section.is_general = true;
    section.digits += symbol;
  } else if (is_among("ymdhs")) {
    section.is_time = true;
  } else if (is_among("eg?@")) {
    section.is_general = true;
  } else {
    section.is_percent = section.is_percent || symbol == '%';
    section.add_literal({&symbol, 1});
  }
}

std::vector<Section> sections_of(std::string_view code) {
  std::vector<Section> sections(1);
  for (std::size_t at = 0; at < code.size();) {
    const char symbol = code[at++];
    std::size_t end = at;
    if (symbol == ';') {
      sections.emplace_back();
    } else if (symbol == '"' || symbol == '[') {
      end = std::min(code.find(symbol == '[' ? ']' : '"', at), code.size());
      const std::string_view inside = code.substr(at, end++ - at);
      symbol == '[' ? read_bracket(inside, sections.back()) : sections.back().add_literal(inside);
    } else if (symbol == '\\' || symbol == '_' || symbol == '*') {
      // The next character is literal, or only pads the cell.
      for (++end; end < code.size() && (code[end] & 0xC0) == 0x80;) ++end;
      if (symbol == '\\') sections.back().add_literal(code.substr(at, end - at));
    } else {
      read_symbol(symbol, sections.back());
    }
    at = end;
  }
  return sections;
}

/// Excel keeps 15 digits, which hides the error of binary fractions.
std::string general(double value) { return fmt::format("{:.15g}", value); }

std::string show_time(double days, bool is_duration, bool dates_from_1904) {
  constexpr long long day = 86'400;
  const long long seconds = std::llround(days * day);
  if (is_duration || seconds < day) {
    return fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }
  // Excel counts a 29 February 1900, which never was.
  const long long unix_epoch = dates_from_1904 ? 24'107 : days < 60 ? 25'568 : 25'569;
  return format_time((seconds - unix_epoch * day) * 1000, seconds % day == 0 ? "%F" : "%FT%T");
}

std::string show_digits(double value, std::string_view pattern) {
  for (; pattern.ends_with(','); pattern.remove_suffix(1)) value /= 1000;
  const std::string_view whole = pattern.substr(0, pattern.find('.'));
  const std::string_view fraction = pattern.substr(std::min(whole.size() + 1, pattern.size()), 30);

  const std::string scaled = general(value * std::pow(10.0, fraction.size()));
  std::from_chars(scaled.data(), scaled.data() + scaled.size(), value);
  const auto least_whole = std::max<std::size_t>(1, std::ranges::count(whole, '0'));
  std::string text = fmt::format("{:0{}.0f}", std::round(value), least_whole + fraction.size());

  std::string decimals = text.substr(text.size() - fraction.size());
  text.resize(text.size() - fraction.size());
  while (decimals.ends_with('0') && fraction[decimals.size() - 1] == '#') decimals.pop_back();
  if (whole.find(',') != npos) {
    for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(at, ",");
  }
  return decimals.empty() ? text : text + '.' + decimals;
}

}  // namespace

std::string_view builtin_number_format(int id) {
  const auto is_within = [id](int first, int last) { return id >= first && id <= last; };
  switch (id) {
    case 1: return "0";
    case 2: return "0.00";
    case 3:
    case 37:
    case 38: return "#,##0";
    case 4:
    case 39:
    case 40: return "#,##0.00";
    case 9: return "0%";
    case 10: return "0.00%";
    case 46: return "[h]:mm:ss";
    default: break;
  }
  // 27 to 36 and 50 to 58 are the Chinese, Japanese and Korean ones.
  const bool is_time =
      is_within(14, 22) || is_within(27, 36) || is_within(45, 47) || is_within(50, 58);
  return is_time ? "yyyy-mm-dd" : "";
}

std::string show_number(double value, std::string_view code, bool dates_from_1904) {
  constexpr double year_10000 = 2'958'466;
  constexpr std::size_t longest_code = 255;
  if (code.size() > longest_code) return general(value);
  const std::vector<Section> sections = sections_of(code);
  const bool has_own_sign = value < 0 && sections.size() > 1;
  const Section& section = sections[has_own_sign ? 1 : 0];
  if (section.is_time || section.is_duration) {
    const bool in_range = value >= 0 && value < year_10000;
    return in_range ? show_time(value, section.is_duration, dates_from_1904) : general(value);
  }
  if (section.is_general || section.digits.empty() || !(std::abs(value) < 1e21)) {
    return general(value);
  }
  const std::string digits =
      show_digits(std::abs(value) * (section.is_percent ? 100 : 1), section.digits);
  // A format may show the sign by colour alone.
  const bool is_signed =
      has_own_sign && (section.before + section.after).find_first_of("-(") != npos;
  return (value < 0 && !is_signed ? "-" : "") + section.before + digits + section.after;
}

}  // namespace sounding
