#include "source_labels.hpp"

#include "words.hpp"

#include <algorithm>

namespace sounding::prose {
namespace {

const Words& titles() {
  static const Words words(
      "参考资料, 参考来源, 参考文献, 参考链接, 资料来源, 信息来源, 引用来源, 数据来源, 内容来源, "
      "来源, "
      "出处, references, sources, source, citations");
  return words;
}

/// Whether a sentence of the same line ends just before a position. A list's number is none.
bool follows_sentence(Letters letters, std::uint32_t at) {
  const std::uint32_t end = letters.skip_space_back(at) - 1;
  if (!is_one_of(letters[end], U".!?。")) return false;
  const std::uint32_t number = letters.skip_back(end, &Letter::is_digit);
  return number == end || letters[number - 1].kind != Kind::newline;
}

std::string_view without_indent(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \r"), text.size()));
}

bool ends_line(std::string_view rest) {
  rest = without_indent(rest);
  return rest.empty() || rest.front() == '\n' || rest.front() == '|';
}

bool is_in_name(const Letter& letter) {
  return letter.is_wordlike() || (letter.is_joiner() && letter.kind != Kind::dot);
}

}  // namespace

bool announces_sources(Letters letters, Range line) {
  if (line.size() > 14) return false;
  while (line.size() > 0 && !letters[line.begin].is_wordlike()) ++line.begin;
  while (line.size() > 0 && !letters[line.end - 1].is_wordlike()) --line.end;
  return titles().has(letters, line);
}

bool is_citation(Letters letters, const Link& link,
                 std::optional<std::uint32_t> last_citation_end) {
  const std::uint32_t count = letters.skip_back(link.text.end, &Letter::is_digit);
  const bool has_count = count < link.text.end && letters[count - 1].code == U'+';
  if (has_count && link.text.end - count <= 2) return true;

  const std::uint32_t before = letters.skip_space_back(link.text.begin) - 1;
  if (letters[before].code == U',') return last_citation_end == before;
  if (letters[before].code == U'(') return link.by_label || follows_sentence(letters, before);
  // 质量不错[京东](url)。 A link that a sentence ends with has a word that leads to it.
  static const Words leading(
      "推荐, 首选, 考虑, 选, 选择, 是, 为, 在, 去, 到, 使用, 买, 如, 见, 看, 试, 找, 有, 的, 和, "
      "与, 或, 及, 于, 比, 者");
  if (letters[before].is_ideograph() && link.rest.starts_with("。"))
    return leading.before(letters, before + 1) == 0;
  if (!follows_sentence(letters, link.text.begin)) return false;
  // In Chinese, a sentence that opens with a link goes on without a space.
  const bool is_set_off = letters[before].code == U'。' && link.rest.starts_with(' ') &&
                          letters[link.text.end - 1].is_ideograph();
  return ends_line(link.rest) || without_indent(link.rest).starts_with('[') || is_set_off;
}

Chip copied_chip(Letters letters, std::string_view rest) {
  constexpr std::uint32_t longest_name = 30;
  const std::size_t length = std::min(rest.find_first_not_of("0123456789", 1), rest.size());
  if (length < 2 || length > 3) return {};
  const bool is_last = ends_line(rest.substr(length));
  if (!is_last && rest[length] != ' ') return {};

  const bool is_own_line = letters[letters.size() - 1].kind == Kind::newline;
  if (letters.size() == 0 || (is_own_line && !is_last)) return {};
  const std::uint32_t end = letters.skip_space_back(letters.size() - (is_own_line ? 1 : 0));
  std::uint32_t begin = end;
  while (end - begin <= longest_name &&
         (is_in_name(letters[begin - 1]) || letters[begin - 1].in_host)) {
    --begin;
  }
  if (begin == end || end - begin > longest_name || letters[end - 1].is_digit()) return {};
  const bool stands_alone = is_last && begin > 0 && letters[begin - 1].kind == Kind::newline;
  return stands_alone || follows_sentence(letters, begin) ? Chip{begin, length} : Chip{};
}

bool may_have_source_labels(std::string_view text) {
  // Without branches, so that the compiler uses vector instructions: each title's end, and a colon.
  std::uint8_t found = 0;
  for (std::size_t at = 2; at < text.size(); ++at) {
    const auto is = [&](std::size_t back, char byte) -> std::uint8_t {
      return text[at - back] == byte ? 0xFF : 0;
    };
    const auto ends = [&](std::string_view title) -> std::uint8_t {
      return is(2, title[title.size() - 2]) & is(1, title.back());
    };
    const std::uint8_t colon_follows = is(0, ':') | is(0, '*') | is(0, "："[0]);
    found |= (ends("源") | ends("处") | ends("料") | ends("ce") | ends("es")) & colon_follows;
  }
  return found != 0;
}

Range find_source_label(Letters letters, Range passage) {
  for (std::uint32_t colon = passage.begin; colon + 1 < passage.end; ++colon) {
    const std::uint32_t title = letters[colon].code == U':' ? titles().before(letters, colon) : 0;
    if (title == 0 || colon - title < passage.begin) continue;
    const std::uint32_t begin = colon - title;
    const Letter& before = letters[letters.skip_space_back(begin) - 1];
    const bool in_brackets = is_one_of(before, U"([【");
    // 原料来源 and "open source" are the answer's own words.
    if (!in_brackets && (before.is_wordlike() || before.code == U'-')) continue;
    std::uint32_t end = colon + 1;
    while (end < passage.end && !is_one_of(letters[end], in_brackets ? U")]】" : U"。|\t")) ++end;
    // A title with nothing after it announces a list.
    if (letters.any_in({colon, end}, &Letter::is_wordlike)) return {begin, end};
  }
  return {passage.end, passage.end};
}

}  // namespace sounding::prose
