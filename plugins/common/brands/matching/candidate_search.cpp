#include "candidate_search.hpp"

#include "../words/dictionary.hpp"
#include "../words/wording.hpp"
#include "models.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

using prose::Hit;

/// Whether what follows makes a model another one, or a quantity: P7+, P7 Plus, 小米15分钟. A plus
/// before a further name means "and".
bool is_other_model(Letters letters, Range name, std::span<const Hit> hits) {
  static const prose::Words endings("plus, 分钟, 小时, 公里, 万元, 周年, 点, 岁, %");
  if (!letters.any_in(name, &Letter::is_digit)) return false;
  if (letters[name.end].code == U'+')
    return starting_in(hits, {name.end + 1, name.end + 2}).empty();
  const std::uint32_t next = letters.skip_space(name.end);
  const bool is_number =
      letters[name.end - 1].is_digit() &&
      !letters[letters.skip_back(name.end, &Letter::is_digit) - 1].is_alphabetic();
  return endings.after(letters, next) > 0 &&
         (letters[next].is_alphabetic() || (is_number && next == name.end));
}

/// 中国银行 in 中国银行业.
bool names_industry(Letters letters, Range name) {
  return letters[name.end].code == U'业' && trade_words().before(letters, name.end) > 0 &&
         !letters[name.end].after_markup && !prose::is_one_of(letters[name.end + 1], U"务绩主内界");
}

/// Whether a site's name is all that follows a line's last full stop, as an app's label of a source
/// is.
bool is_source_label(Letters letters, const Term& term, Range name) {
  static const prose::Words endings(
      "网, 官网, 官方网站, 官方, 商城, 旗舰店, 官方旗舰店, 百科, 新闻");
  if (letters[letters.skip_space_back(name.begin) - 1].code != U'。') return false;
  const std::uint32_t ending = endings.after(letters, name.end);
  const bool is_site = ending > 0 || (term.known != nullptr && term.known->is_channel);
  return is_site && letters[letters.skip_space(name.end + ending)].kind == Kind::newline;
}

}  // namespace

/// The user's names have the first claim on the text, and the weaker terms share what is left.
void CandidateSearch::run(Letters letters) {
  terms_.lexicon().find(letters, hits_);
  Terms::bundled().lexicon().find(letters, known_hits_);
  candidates_.clear();
  crossed_.clear();
  add_free(letters, terms_, hits_, Role::name, Role::name);
  add_free(letters, terms_, hits_, Role::model, Role::short_model);
  add_free(letters, terms_, hits_, Role::make, Role::known);
  add_free(letters, Terms::bundled(), known_hits_, Role::known, Role::known);
  add_free(letters, terms_, hits_, Role::part, Role::part);
  add_free(letters, Terms::bundled(), known_hits_, Role::cue, Role::cue);
}

/// Adds the hits of some roles that overlap no candidate: the leftmost, and then the longest.
void CandidateSearch::add_free(Letters letters, const Terms& terms, std::span<const Hit> hits,
                               Role first, Role last) {
  merged_.clear();
  auto taken = candidates_.begin();
  for (const Hit& hit : hits) {
    const Term& term = terms[hit.term];
    if (term.role < first || term.role > last) continue;
    while (taken != candidates_.end() && taken->range.begin < hit.range.end &&
           taken->range.begin <= hit.range.begin)
      merged_.push_back(*taken++);
    const bool is_free = (merged_.empty() || merged_.back().range.end <= hit.range.begin) &&
                         (taken == candidates_.end() || hit.range.end <= taken->range.begin);
    if (!is_free || !is_usable(letters, term, hit)) continue;
    const Bearer& bearer = term.bearers.front();
    if (term.role == Role::cue || !is_crossed(letters, hit.range)) {
      merged_.push_back(
          {hit.range, &term, Reading::brand, bearer.brand == no_index ? nullptr : &bearer});
    } else if (term.role == Role::name && hit.range.size() > 1) {
      crossed_.push_back({hit.range, bearer.brand, bearer.product});
    }
  }
  if (merged_.empty()) return;
  merged_.insert(merged_.end(), taken, candidates_.end());
  candidates_.swap(merged_);
}

bool CandidateSearch::is_usable(Letters letters, const Term& term, const Hit& hit) const {
  if (term.role == Role::cue) return !hit.plural;
  if (hit.plural && (term.ordinary != nullptr || !letters.any_in(hit.range, &Letter::capital)))
    return false;
  if (is_source_label(letters, term, hit.range)) return false;
  // HP9 is a sensor, and not HP's.
  if (term.role == Role::known)
    return hit.range.size() > 2 || !letters[hit.range.begin].is_alphabetic() ||
           !letters[hit.range.end].is_digit();
  if (term.role == Role::short_model && !stem_before(letters, hit.range.begin, term.stem))
    return false;
  return !is_other_model(letters, hit.range, hits_) && !names_industry(letters, hit.range) &&
         !is_excluded(term.bearers.front(), hit.range) &&
         !is_part_of_another_brand(letters, term, hit.range);
}

bool CandidateSearch::is_excluded(const Bearer& bearer, Range name) const {
  const std::uint32_t reach = terms_.longest_exclusion();
  if (reach == 0) return false;
  return std::ranges::any_of(
      starting_in(hits_, {name.begin - std::min(name.begin, reach), name.end}),
      [&](const Hit& hit) {
        const Term& term = terms_[hit.term];
        const Bearer& of = term.bearers.front();
        const bool name_is_longer = name.contains(hit.range) && name.size() > hit.range.size();
        return term.role == Role::exclusion && of.brand == bearer.brand &&
               (of.product == no_index || of.product == bearer.product) &&
               hit.range.overlaps(name) && !name_is_longer;
      });
}

/// 格力 in 格力高, and 大众 in 大众点评; but 京东养车 is 京东's, and 平安银行 is 平安's.
bool CandidateSearch::is_part_of_another_brand(Letters letters, const Term& term,
                                               Range name) const {
  constexpr std::uint32_t reach = 8;
  return std::ranges::any_of(
      starting_in(known_hits_, {name.begin - std::min(name.begin, reach), name.begin + 1}),
      [&](const Hit& hit) {
        const Term& other = Terms::bundled()[hit.term];
        if (hit.range == name || !hit.range.contains(name) || other.role != Role::known ||
            other.known == term.known)
          return false;
        if (hit.range.size() == name.size() + 1 && letters[name.begin].is_ideograph()) {
          const Range extra = hit.range.end > name.end ? word_after(letters, name.end)
                                                       : word_before(letters, name.begin);
          return extra.size() == 1 ||
                 (hit.range.end > name.end && word_after(letters, hit.range.end).size() > 1);
        }
        if (term.is_derived && term.ordinary != nullptr && term.known == nullptr) return true;
        const bool is_weak =
            term.role != Role::name || (term.ordinary != nullptr && term.known != nullptr);
        return is_weak && parse_formal_name(letters, hit.range).core != name &&
               !is_crossed(letters, hit.range);
      });
}

bool CandidateSearch::may_have_denial() const {
  return std::ranges::any_of(
      known_hits_, [](const Hit& hit) { return Terms::bundled()[hit.term].role == Role::denial; });
}

}  // namespace sounding::brand
