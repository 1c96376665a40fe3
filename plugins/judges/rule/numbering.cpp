#include "numbering.hpp"

#include "denial.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

namespace sounding::rule {
namespace {

/// What may stand before an item's number on its line.
const std::string line_start = R"((^|\n)[ \t>#*_•·+-]*)";

/// Whether the number, with the marks around it, is all that the answer offers: 选④, or `[4]`
/// alone.
bool is_offered(std::string_view before, std::string_view after) {
  static const RE2 nothing(R"(^[\s*_#]*$)");
  static const RE2 full_stop(R"(^[*_]*(。|\.?\s*$))");
  if (fits(before, nothing)) return fits(after, full_stop);
  return ends_clause(after) && introduces_answer(before);
}

/// Marks that number something wherever they stand.
bool is_marked_anywhere(const Occurrence& number) {
  struct Marks {
    RE2 open;
    RE2 close;
  };
  static const std::array<Marks, 5> all{{
      {R"(((?:\[\[?|【)(?:\^|citation: ?)?(?:\d{1,3} ?[,、–-] ?){0,20})$)",
       R"(^((?: ?[,、–-] ?\d{1,3}){0,20}(?:\^|†[^】\]\n]{0,40})?(?:\]\]?|】)))"},
      {R"((<sup>)$)", R"(^(</sup>))"},
      {R"((?:\S|\d\r?\n)( ?-\r?\n)$)", R"(^(\r?\n))"},  // A citation in the text of a chat page.
      {"(第 ?)$", "^( ?步)"},
      {R"((步[骤驟] ?|\bstep )$)", "^()"},
  }};
  if (number.after.starts_with(keycap)) {
    static const RE2 earlier_choices(R"(((?:\d\x{20E3}[、,和 ]?){0,9})$)");
    static const RE2 later_choices(R"(^(\x{20E3}(?:[、,和 ]?\d\x{20E3}){0,9}))");
    return !is_offered(without_match_at_end(number.before, earlier_choices),
                       without_match_at_start(number.after, later_choices));
  }
  return std::ranges::any_of(all, [&number](const Marks& marks) {
    return fits(number.before, marks.open) && fits(number.after, marks.close) &&
           !is_offered(without_match_at_end(number.before, marks.open),
                       without_match_at_start(number.after, marks.close));
  });
}

bool is_in_address(const Occurrence& number) {
  static const RE2 address(R"(://[!-'*-~]{1,200}$)");
  return fits(number.before, address);
}

/// Whether the text has another number between the same marks.
bool has_number(std::string_view text, std::string_view open, int value, std::string_view close) {
  const std::string marked = std::string(open).append(std::to_string(value)).append(close);
  return any_occurrence(text, marked, [](const Occurrence& found) {
    return !is_digit(last_of(found.before)) || !is_digit(first_of(found.term));
  });
}

int value_of(const Occurrence& number) {
  int value = 0;
  std::from_chars(number.term.begin(), number.term.end(), value);
  return value;
}

/// Whether numbers with the same marks lead up to this one from 1, or follow it if it is 1.
bool is_in_series(const Occurrence& number, std::string_view open, std::string_view close) {
  const int value = value_of(number);
  if (value == 1) return has_number(number.after, open, 2, close);
  return value > 1 && has_number(number.before, open, value - 1, close) &&
         has_number(number.before, open, 1, close);
}

/// "4. That is the sum." opens with a sentence, unless a list goes on from it.
bool is_opening_sentence(const Occurrence& number) {
  static const RE2 opening(R"(^[\s*_]*$)");
  static const RE2 english(R"(^[*_]*\.[*_]* [a-z(])");
  const int value = value_of(number);
  return fits(number.before, opening) && fits(number.after, english) &&
         !has_number(number.after, "", value + 1, ".") &&
         !has_number(number.after, "\n", value, ".");
}

/// A number that leads a line, has a mark, and is followed by the item's text.
bool leads_item(const Occurrence& number) {
  static const RE2 plain(line_start + R"(\(?$)");
  static const RE2 item(R"(^[*_]*(\\?[.)]([*_ \t]+[^\s*_.。,]|[^\s\d*_.。,])|、[*_ ]*[^\s\d*_]))");
  static const RE2 named(
      line_start + R"((第|方法|方案|要点|建议|原因|问题|tip|point|item|method|reason|part) ?$)");
  static const RE2 title(R"(^( ?([点条项章节]|部分))?[*_]*[:.、,][*_ ]*[^\s*_])");
  if (fits(number.before, plain)) return fits(number.after, item) && !is_opening_sentence(number);
  return fits(number.before, named) && fits(number.after, title);
}

/// Marks that an answer may have too, so that only the numbers around tell.
bool is_item_of_series(const Occurrence& number) {
  static const RE2 in_line(R"(^([.)][*_ ]*|、)[^\s\d*_.。,])");
  static const RE2 equated(R"((\bis|\bwas|=|是|为)[ *_]*$)");
  static const RE2 leading(R"((?:^|\n)([ \t>#*_|(-]*)$)");
  static const RE2 closing(R"(^([*_]*(?:[.、):\t]| ?\|| - | )))");
  std::string open;
  std::string close;
  if (RE2::PartialMatch(number.before, leading, &open) &&
      RE2::PartialMatch(number.after, closing, &close)) {
    // "4 cups" may lead a line of any list.
    const bool is_bare = close == " " && open.find('#') == std::string::npos;
    if (!is_bare && is_in_series(number, open, close)) return true;
  }
  if (!fits(number.after, in_line) || fits(number.before, equated)) return false;
  const std::size_t mark = number.after.size() - without_first(number.after).size();
  return is_in_series(number, "", number.after.substr(0, mark));
}

}  // namespace

bool is_numbering(const Occurrence& number) {
  return leads_item(number) || is_marked_anywhere(number) || is_in_address(number) ||
         is_item_of_series(number);
}

}  // namespace sounding::rule
