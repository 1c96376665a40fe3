#include "matcher.hpp"

#include "../words/wording.hpp"
#include "denials.hpp"
#include "models.hpp"

#include <algorithm>
#include <utility>

namespace sounding::brand {

Matcher::Matcher(std::span<const Brand> brands, const MoreBrands& more) : search_(brands, more) {}

const Matches& Matcher::find(const prose::Prose& prose, const Trades& asked) {
  const Letters letters = prose.letters();
  search_.run(letters);
  Topic topic = topic_of(letters, asked);
  read_names(letters, topic);
  read_models(prose, search_.candidates());
  set_trims_apart(letters, search_.candidates());
  collect(letters);
  set_denials_apart(letters);
  find_near_matches(letters);
  return matches_;
}

Topic Matcher::topic_of(Letters letters, const Trades& asked) const {
  Trades named;
  std::size_t sure_names = 0;
  for (const Candidate& candidate : candidates()) {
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
  for (std::size_t index = 0; index < candidates().size(); ++index) {
    Candidate& candidate = search_.candidates()[index];
    const Term& term = *candidate.term;
    if (term.role == Role::model || term.role == Role::short_model || term.role == Role::cue)
      continue;
    // Most words that are some brand's name are not worth weighing: 舒适, 左右.
    const bool is_far_fetched = term.role == Role::known && term.ordinary != nullptr &&
                                !term.known->is_users && !topic.plainly_has(*term.known);
    candidate.reading =
        is_far_fetched ? Reading::doubtful_word : read_name(letters, candidates(), index, topic);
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
    for (const Candidate& one : candidates()) {
      if (one.reading == Reading::brand && one.term->role < Role::part)
        surely_named_.insert(identity(one));
    }
  }
  return surely_named_.contains(identity(doubtful));
}

void Matcher::collect(Letters letters) {
  matches_.mentions.clear();
  matches_.doubts.clear();
  for (const Mention& crossed : search_.crossed()) matches_.doubts.push_back({crossed, false});
  surely_named_.clear();
  for (std::size_t index = 0; index < candidates().size(); ++index) {
    Candidate& candidate = search_.candidates()[index];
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
  if (search_.crossed().empty()) return;
  std::ranges::stable_sort(matches_.doubts, {},
                           [](const Doubt& one) { return one.hit.range.begin; });
}

void Matcher::add_mention(Letters letters, std::size_t index) {
  const Candidate& candidate = candidates()[index];
  Mention mention{candidate.range, candidate.bearer->brand, candidate.bearer->product};
  const Candidate* previous = index > 0 ? &candidates()[index - 1] : nullptr;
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
  if (!search_.may_have_denial()) return;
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

/// A short name that two tracked brands share may also be a well-known one.
void Matcher::add_shared_short_names() {
  for (const prose::Hit& hit : search_.hits()) {
    const Term& term = search_.terms()[hit.term];
    if (term.role != Role::part || !term.is_derived ||
        search_.is_excluded(term.bearers.front(), hit.range))
      continue;
    const auto here = overlapping(candidates(), hit.range);
    if (!here.empty() && here.front().range == hit.range && here.front().is_counted())
      add_near_match(term.bearers.front().brand, term.text);
  }
}

void Matcher::find_near_matches(Letters letters) {
  matches_.near_matches.clear();
  add_shared_short_names();
  const Candidate* own_make = nullptr;
  bool has_other_model = false;
  for (const Candidate& candidate : candidates()) {
    const Term& term = *candidate.term;
    if ((term.role == Role::part && candidate.is_counted()) ||
        (term.role == Role::model && candidate.reading == Reading::doubtful_word))
      add_near_match(candidate.bearer->brand, term.text);
    if (term.role > Role::make || term.bearers.front().maker != own_maker() ||
        !candidate.is_counted())
      continue;
    const bool is_bare = term.role == Role::make &&
                         !letters[letters.skip_space(candidate.range.end)].is_alphanumeric();
    has_other_model = has_other_model || !is_bare;
    if (is_bare && own_make == nullptr) own_make = &candidate;
  }
  // A make that is named with none of its models may well mean the target.
  if (own_make != nullptr && !has_other_model) add_near_match(target, own_make->term->text);
}

void Matcher::add_near_match(std::uint32_t brand, const std::string& text) {
  if (is_mentioned(matches_.mentions, brand) || is_mentioned(matches_.denials, brand)) return;
  const NearMatch near{brand, text};
  if (std::ranges::count(matches_.near_matches, near) == 0) matches_.near_matches.push_back(near);
}

}  // namespace sounding::brand
