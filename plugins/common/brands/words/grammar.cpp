#include "grammar.hpp"

#include "common/prose/words.hpp"

#include <sounding/sentences.hpp>

#include <algorithm>

namespace sounding::brand {
namespace {

using prose::is_one_of;
using prose::Words;

constexpr std::uint32_t longest_model = 32;

bool is_edge(const Letter& letter) {
  return letter.kind == Kind::newline || letter.kind == Kind::cell_edge;
}

const Words& conjunctions() {
  static const Words words(
      "、, /, &, +, 和, 与, 及, 或, 跟, 以及, 或者, 还是, 还有, and, or, vs, vs., versus");
  return words;
}

Range around(Letters letters, Range range, bool (*ends)(Letters, std::uint32_t)) {
  constexpr std::uint32_t reach = 120;  // Keeps the work in step with the length of the text.
  Range wide = range;
  while (range.begin - wide.begin < reach && !ends(letters, wide.begin - 1)) --wide.begin;
  while (wide.end - range.end < reach && !ends(letters, wide.end)) ++wide.end;
  return wide;
}

/// The end of a word such as `L9`, `007` or `iX`; `at` for any other.
std::uint32_t skip_model_word(Letters letters, std::uint32_t at, std::uint32_t limit) {
  bool is_marked = false;
  std::uint32_t end = at;
  for (; end < limit; ++end) {
    const Letter& letter = letters[end];
    const bool joins = is_one_of(letter, U"-.") && end > at && letters[end + 1].is_alphanumeric();
    if (!letter.is_alphanumeric() && !joins) break;
    is_marked = is_marked || letter.capital || letter.kind == Kind::digit;
  }
  if (!is_marked) return at;
  return end < limit && letters[end].code == U'+' ? end + 1 : end;
}

std::uint32_t skip_model_until(Letters letters, std::uint32_t at, std::uint32_t limit) {
  static const Words suffixes("汽车, 系列, 手机, 集团");
  while (true) {
    const std::uint32_t next = letters.skip_space(at);
    if (next >= limit) return at;
    std::uint32_t end = next;
    if (letters[next].is_alphanumeric()) {
      if (conjunctions().after(letters, next) == 0) end = skip_model_word(letters, next, limit);
    } else if (letters[next].code == U'/') {
      const std::uint32_t other = letters.skip_space(next + 1);
      const std::uint32_t other_end = skip_model_word(letters, other, limit);
      if (other_end > other) end = other_end;
    } else if (letters[next].code == U'(') {
      std::uint32_t close = next;
      while (close < limit && letters[close].code != U')' && !is_edge(letters[close])) ++close;
      if (close < limit && letters[close].code == U')') end = close + 1;
    } else {
      end += suffixes.after(letters, next);
    }
    if (end == next) return at;
    at = end;
  }
}

}  // namespace

bool ends_sentence(Letters letters, std::uint32_t at) {
  const Letter& letter = letters[at];
  if (letter.is_wordlike()) return false;
  if (letter.kind == Kind::dot) return !letters[at + 1].is_alphanumeric();
  return is_edge(letter) || is_sentence_stop(letter.code);
}

bool ends_clause(Letters letters, std::uint32_t at) {
  if (letters[at].is_wordlike()) return false;
  const bool in_number = letters[at - 1].kind == Kind::digit && letters[at + 1].kind == Kind::digit;
  return (is_one_of(letters[at], U",:") && !in_number) || ends_sentence(letters, at);
}

bool opens_clause(Letters letters, std::uint32_t at) {
  for (; !letters[at - 1].is_wordlike(); --at) {
    if (ends_clause(letters, at - 1)) return true;
  }
  return false;
}

bool closes_clause(Letters letters, std::uint32_t at) {
  for (; !letters[at].is_wordlike(); ++at) {
    if (ends_clause(letters, at)) return true;
  }
  return false;
}

bool is_quote(const Letter& letter) { return is_one_of(letter, U"\"“”「」『』《》【】"); }

Range clause_around(Letters letters, Range range) { return around(letters, range, ends_clause); }
Range sentence_around(Letters letters, Range range) {
  return around(letters, range, ends_sentence);
}

bool is_yardstick(Letters letters, Range names) {
  static const Words comparing(
      "比, 比起, 相比, 相较, 较, 不如, 不及, 不像, 超过, 超过了, 超越, 超越了, 胜过, 领先, 落后, "
      "对标, 媲美, "
      "不输, 高于, 低于, 大于, 小于, 多于, 少于, 长于, 短于, 优于, 劣于, 强于, 弱于, 好于, 快于, "
      "逊于, 次于, "
      "先于, 后于, 同于, 较于, 比于, than, than the, unlike, unlike the, beats, beats the, "
      "compared to, compared with, compared to the, compared with the, instead of");
  static const Words inviting("对比, 性价比");
  static const Words with("与, 和, 跟, 同");
  static const Words alike(
      "相比, 比, 不同, 一样, 相同, 类似, 相当, 并列, 持平, 有差距, 仍有差距, 还有差距, 尚有差距, "
      "存在差距, 仍存在差距, 有一定差距, 有明显差距");
  static const Words as("as");
  const std::uint32_t before = letters.skip_space_back(names.begin);
  if (as.before(letters, before) > 0) {
    const std::uint32_t word =
        letters.skip_back(letters.skip_space_back(before - 2), &Letter::is_alphabetic);
    // "as quiet as Bose", but not "as well as Bose".
    return as.before(letters, letters.skip_space_back(word)) > 0 &&
           !prose::starts_at(letters, word, U"well");
  }
  // 没有蔚来贵, but not 没有蔚来的门店.
  if (prose::ends_at(letters, before, U"没有") || letters[before - 1].code == U'没')
    return letters[names.end].is_wordlike() && letters[names.end].code != U'的';
  if (comparing.before(letters, before) > 0) return inviting.before(letters, before) == 0;
  return with.before(letters, before) > 0 &&
         (opens_clause(letters, before - 1) ||
          alike.after(letters, skip_model(letters, names.end)) > 0);
}

bool is_before_model(Letters letters, Range name) {
  const std::uint32_t begin = letters.skip_space(name.end);
  const std::uint32_t end = letters.skip(begin, &Letter::is_alphabetic);
  return end > begin && letters[end].is_digit();
}

bool has_translation(Letters letters, Range name) {
  const std::uint32_t open = letters.skip_space(name.end);
  return letters[name.begin].is_ideograph() && letters[open].code == U'(' &&
         letters[open + 1].capital && letters[open + 2].is_alphabetic();
}

std::uint32_t skip_model(Letters letters, std::uint32_t at) {
  return skip_model_until(letters, at, at + longest_model);
}

Link link_between(Letters letters, Range first, Range second) {
  if (second.begin < first.end || second.begin - first.end > longest_model) return Link::none;
  std::uint32_t at = letters.skip_space(skip_model_until(letters, first.end, second.begin));
  if (letters[at].code == U')') at = letters.skip_space(at + 1);  // The first was in brackets.
  const bool has_comma = letters[at].code == U',';
  if (has_comma) at = letters.skip_space(at + 1);
  const std::uint32_t conjunction = at < second.begin ? conjunctions().after(letters, at) : 0;
  at = letters.skip_space(at + conjunction);
  if (prose::starts_at(letters, at, U"the") && at < second.begin) at = letters.skip_space(at + 3);
  if (at != second.begin) return Link::none;
  return has_comma ? Link::comma : conjunction > 0 ? Link::conjunction : Link::none;
}

}  // namespace sounding::brand
