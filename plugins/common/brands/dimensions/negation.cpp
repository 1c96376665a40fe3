#include "negation.hpp"

#include "../words/dictionary.hpp"
#include "../words/wording.hpp"
#include "common/prose/prose.hpp"

namespace sounding::brand {
namespace {

using prose::Words;

/// Whether a keyword is a later item of a list that is denied as a whole: 不支持换电和快充.
bool is_in_denied_list(Letters letters, std::uint32_t at) {
  static const Words conjunctions("、, 和, 或, 与, 及, or");
  static const Words covering("不支持, 不具备, 不提供, 没有, 缺乏, 缺少, no, without, lacks");
  constexpr std::uint32_t reach = 12;
  if (conjunctions.before(letters, at) == 0) return false;
  for (std::uint32_t back = 1; back < reach && !ends_clause(letters, at - back); ++back) {
    if (covering.before(letters, at - back) > 0) return true;
  }
  return false;
}

bool follows_negation(Letters letters, std::uint32_t at) {
  static const Words negations = word_list("negations");
  static const Words fillers = word_list("negation_fillers");
  for (int step = 0; step < 4; ++step) {
    at = letters.skip_space_back(at);
    if (const std::uint32_t length = negations.before(letters, at); length > 0) {
      // The 不 of 要不 and the 无 of 虚无 belong to those words.
      return length > 1 || word_before(letters, at).size() == 1 || letters[at - 2].code == U'并';
    }
    if (const std::uint32_t length = fillers.before(letters, at); length > 0) {
      at -= length;
    } else if (letters[at - 1].is_alphanumeric() &&
               letters[letters.skip_space(at)].is_ideograph()) {
      at = letters.skip_back(at, &Letter::is_alphanumeric);  // 不支持800V快充
    } else {
      break;
    }
  }
  return is_in_denied_list(letters, at);
}

}  // namespace

bool prefers_less(std::string_view name) {
  static const Words signs = word_list("less_is_better");
  const std::vector<Letter> spelt = prose::spell(name);
  const Letters letters(spelt);
  return signs.occur_in(letters, {0, letters.size()});
}

bool is_fault(Letters letters, std::uint32_t at, bool less_is_better) {
  static const Words fillers = word_list("fault_fillers");
  static const Words faults = word_list("faults");
  static const Words not_faults = word_list("not_faults");
  static const Words too_little = word_list("too_little");
  static const Words too_much = word_list("too_much");
  const Words& degree = less_is_better ? too_much : too_little;
  while (not_faults.after(letters, at) == 0) {
    if (faults.after(letters, at) > 0 || degree.after(letters, at) > 0) return true;
    const std::uint32_t filler = fillers.after(letters, at);
    if (filler == 0) break;
    at = letters.skip_space(at + filler);
  }
  return false;
}

bool is_negated(Letters letters, Range keyword, bool less_is_better) {
  static const Words worries = word_list("worries");
  const std::uint32_t next = letters.skip_space(keyword.end);
  if (follows_negation(letters, keyword.begin))
    return !less_is_better && worries.after(letters, next) == 0;
  return is_fault(letters, letters[next].code == U':' ? letters.skip_space(next + 1) : next,
                  less_is_better);
}

std::vector<Range> find_cons(const prose::Prose& prose) {
  static const Words labels = word_list("cons");
  constexpr std::uint32_t longest_label = 16;
  const Letters letters = prose.letters();
  std::vector<Range> cons;
  const prose::Line* title = nullptr;
  for (const prose::Line& line : prose.lines()) {
    if (line.range.size() == 0) continue;
    const bool is_item = line.form == prose::Line::Form::bullet;
    if (title != nullptr && is_item && (title->form != line.form || line.depth > title->depth)) {
      cons.push_back(line.range);
      continue;
    }
    title = nullptr;
    std::uint32_t colon = line.range.begin;
    while (colon < std::min(line.range.end, line.range.begin + longest_label) &&
           letters[colon].code != U':')
      ++colon;
    // 优缺点 has both.
    const std::uint32_t label = letters[colon].is_wordlike() ? 0 : labels.before(letters, colon);
    if (label == 0 || prose::is_one_of(letters[colon - label - 1], U"优与和")) continue;
    if (colon + 1 >= line.range.end) {
      title = &line;
    } else {
      cons.push_back({colon, sentence_around(letters, {colon, colon + 1}).end});
    }
  }
  return cons;
}

}  // namespace sounding::brand
