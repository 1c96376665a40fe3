#include "matcher.hpp"

#include "../words/dictionary.hpp"
#include "../words/wording.hpp"
#include "denials.hpp"
#include "models.hpp"

#include <algorithm>
#include <utility>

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

Matcher::Matcher(std::span<const Brand> brands, const MoreBrands& more) : terms_(brands, more) {}

const Matches& Matcher::find(const prose::Prose& prose, const Trades& asked) {
  const Letters letters = prose.letters();
  terms_.lexicon().find(letters, hits_);
  Terms::bundled().lexicon().find(letters, known_hits_);
  choose_candidates(letters);
  Topic topic = topic_of(letters, asked);
  read_names(letters, topic);
  read_models(prose, candidates_);
  set_trims_apart(letters, candidates_);
  collect(letters);
  set_denials_apart(letters);
  find_near_matches(letters);
  return matches_;
}

/// The user's names have the first claim on the text, and the weaker terms share what is left.
void Matcher::choose_candidates(Letters letters) {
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
void Matcher::add_free(Letters letters, const Terms& terms, std::span<const Hit> hits, Role first,
                       Role last) {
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
      crossed_.push_back({{hit.range, bearer.brand, bearer.product}, false});
    }
  }
  if (merged_.empty()) return;
  merged_.insert(merged_.end(), taken, candidates_.end());
  candidates_.swap(merged_);
}

bool Matcher::is_usable(Letters letters, const Term& term, const Hit& hit) const {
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

bool Matcher::is_excluded(const Bearer& bearer, Range name) const {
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
bool Matcher::is_part_of_another_brand(Letters letters, const Term& term, Range name) const {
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

Topic Matcher::topic_of(Letters letters, const Trades& asked) const {
  Trades named;
  std::size_t sure_names = 0;
  for (const Candidate& candidate : candidates_) {
    const Term& term = *candidate.term;
    if (term.ordinary != nullptr || term.role > Role::known || term.role == Role::model ||
        term.role == Role::short_model)
      continue;
    if (term.role == Role::name) ++sure_names;
    if (term.known != nullptr && !term.known->is_channel) named |= term.known->trades;
  }
  return {letters, asked, named, sure_names > 0};
}

void Matcher::read_names(Letters letters, Topic& topic) {
  for (std::size_t index = 0; index < candidates_.size(); ++index) {
    Candidate& candidate = candidates_[index];
    const Term& term = *candidate.term;
    if (term.role == Role::model || term.role == Role::short_model || term.role == Role::cue)
      continue;
    // Most words that are some brand's name are not worth weighing: 舒适, 左右.
    const bool is_far_fetched = term.role == Role::known && term.ordinary != nullptr &&
                                !term.known->is_users && !topic.plainly_has(*term.known);
    candidate.reading =
        is_far_fetched ? Reading::doubtful_word : read_name(letters, candidates_, index, topic);
    if (term.company != nullptr && candidate.reading < Reading::doubtful_word &&
        term.company->is_another(letters, candidate.range)) {
      candidate.reading = Reading::doubtful_word;
    }
  }
}

/// Whether the text has the same brand in a place that leaves no doubt.
bool Matcher::is_surely_named(const Candidate& doubtful) {
  const auto identity = [](const Candidate& one) {
    const std::uint32_t maker = one.term->bearers.front().maker;
    return std::pair(maker, maker == no_index ? one.term->known : nullptr);
  };
  if (surely_named_.empty()) {
    surely_named_.emplace(no_index, nullptr);  // Marks the set as filled.
    for (const Candidate& one : candidates_) {
      if (one.reading == Reading::brand && one.term->role < Role::part)
        surely_named_.insert(identity(one));
    }
  }
  return surely_named_.contains(identity(doubtful));
}

void Matcher::collect(Letters letters) {
  matches_.mentions.clear();
  matches_.doubts = crossed_;
  surely_named_.clear();
  for (std::size_t index = 0; index < candidates_.size(); ++index) {
    Candidate& candidate = candidates_[index];
    if (candidate.reading == Reading::brand_if_named_elsewhere) {
      candidate.reading =
          is_surely_named(candidate) ? Reading::doubtful_brand : Reading::doubtful_word;
    }
    if (!candidate.is_tracked()) continue;
    if (candidate.reading != Reading::brand && candidate.reading != Reading::word) {
      matches_.doubts.push_back(
          {{candidate.range, candidate.bearer->brand, candidate.bearer->product},
           candidate.is_counted()});
    }
    if (candidate.is_counted()) add_mention(letters, index);
  }
  if (crossed_.empty()) return;
  std::ranges::stable_sort(matches_.doubts, {},
                           [](const Doubt& one) { return one.hit.range.begin; });
}

void Matcher::add_mention(Letters letters, std::size_t index) {
  Candidate& candidate = candidates_[index];
  Mention mention{candidate.range, candidate.bearer->brand, candidate.bearer->product};
  const Candidate* previous = index > 0 ? &candidates_[index - 1] : nullptr;
  const bool touches = previous != nullptr && previous->term != candidate.term &&
                       letters.skip_space(previous->range.end) == mention.range.begin;
  // A make and its model are one mention, and so are two names of one brand: AITO问界.
  if (touches && previous->term->role == Role::make &&
      previous->term->bearers.front().maker == candidate.bearer->maker) {
    mention.range.begin = previous->range.begin;
  }
  Mention* last = matches_.mentions.empty() ? nullptr : &matches_.mentions.back();
  const bool continues = touches && last != nullptr && last->range.end == previous->range.end &&
                         last->brand == mention.brand &&
                         (last->product == no_index || mention.product == no_index);
  if (!continues) return matches_.mentions.push_back(mention);
  last->range.end = mention.range.end;
  last->product = std::min(last->product, mention.product);
}

/// Once a brand is denied, what is only supposed of it is no mention either.
void Matcher::set_denials_apart(Letters letters) {
  std::vector<Mention>& mentions = matches_.mentions;
  std::vector<Mention>& denials = matches_.denials;
  denials.clear();
  const auto may_deny = [](const Hit& hit) {
    return Terms::bundled()[hit.term].role == Role::denial;
  };
  if (std::ranges::none_of(known_hits_, may_deny)) return;
  for (std::size_t first = 0, last = 0; first < mentions.size(); first = ++last) {
    while (last + 1 < mentions.size() &&
           link_between(letters, mentions[last].range, mentions[last + 1].range) ==
               Link::conjunction)
      ++last;
    if (!is_denied(letters, {mentions[first].range.begin, mentions[last].range.end})) continue;
    denials.insert(denials.end(), mentions.begin() + static_cast<std::ptrdiff_t>(first),
                   mentions.begin() + static_cast<std::ptrdiff_t>(last + 1));
  }
  if (denials.empty()) return;
  std::erase_if(mentions, [&](const Mention& one) {
    return !overlapping(denials, one.range).empty() ||
           (is_mentioned(denials, one.brand) && is_hedged(letters, one.range));
  });
  std::erase_if(matches_.doubts, [&](const Doubt& one) {
    return one.counted && overlapping(mentions, one.hit.range).empty();
  });
  std::erase_if(denials, [&](const Mention& one) { return is_mentioned(mentions, one.brand); });
}

void Matcher::find_near_matches(Letters letters) {
  matches_.near_matches.clear();
  const auto add = [this](std::uint32_t brand, const std::string& text) {
    const NearMatch near{brand, text};
    if (is_mentioned(matches_.mentions, brand) || is_mentioned(matches_.denials, brand)) return;
    if (std::ranges::count(matches_.near_matches, near) == 0) matches_.near_matches.push_back(near);
  };
  // A short name that two tracked brands share may also be a well-known one.
  for (const Hit& hit : hits_) {
    const Term& term = terms_[hit.term];
    if (term.role != Role::part || !term.is_derived || is_excluded(term.bearers.front(), hit.range))
      continue;
    const auto here = overlapping(candidates_, hit.range);
    if (!here.empty() && here.front().range == hit.range && here.front().is_counted())
      add(term.bearers.front().brand, term.text);
  }
  const Candidate* own_make = nullptr;
  bool has_other_model = false;
  for (const Candidate& candidate : candidates_) {
    const Term& term = *candidate.term;
    if (term.role == Role::part && candidate.is_counted()) add(candidate.bearer->brand, term.text);
    if (term.role == Role::model && candidate.reading == Reading::doubtful_word)
      add(candidate.bearer->brand, term.text);
    if (term.role > Role::make || term.bearers.front().maker != own_maker() ||
        !candidate.is_counted())
      continue;
    const bool is_bare = term.role == Role::make &&
                         !letters[letters.skip_space(candidate.range.end)].is_alphanumeric();
    has_other_model = has_other_model || !is_bare;
    if (is_bare && own_make == nullptr) own_make = &candidate;
  }
  // A make that is named with none of its models may well mean the target.
  if (own_make != nullptr && !has_other_model) add(target, own_make->term->text);
}

}  // namespace sounding::brand
