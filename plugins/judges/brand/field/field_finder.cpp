#include "field_finder.hpp"

#include "../matching/denials.hpp"
#include "../names/roster.hpp"
#include "../words/dictionary.hpp"
#include "common/basics/edit_distance.hpp"

namespace sounding::brand {
namespace {

using prose::key_of;

bool is_same_brand(const Term& one, const Term& other) {
  if (one.role != other.role) return false;
  return one.role == Role::make ? one.bearers.front().maker == other.bearers.front().maker
                                : one.known == other.known;
}

/// A make stands for itself only where another brand comes between it and its tracked model.
bool is_covered_by_model(const Candidate& make, std::span<const Candidate> candidates) {
  const std::uint32_t maker = make.term->bearers.front().maker;
  for (const Candidate& other : candidates) {
    if (!other.is_counted() || other.term->role > Role::known ||
        is_same_brand(*other.term, *make.term))
      continue;
    if (other.bearer != nullptr && other.bearer->maker == maker) return true;
    if (other.range.begin > make.range.begin && other.bearer != nullptr) return false;
  }
  return false;
}

bool has_place_in(const OtherBrand& other, Range range) {
  return std::ranges::any_of(other.places, [range](Range place) { return place.overlaps(range); });
}

/// The last letter of the name in another script that this one follows, in brackets or at once.
std::optional<Range> translated_by(Letters letters, Range name) {
  const bool in_brackets = letters[name.begin - 1].code == U'(' && letters[name.end].code == U')';
  const std::uint32_t end = in_brackets ? letters.skip_space_back(name.begin - 1) : name.begin;
  const Letter& last = letters[end - 1];
  if (!last.is_wordlike() || last.is_digit() ||
      last.is_ideograph() == letters[name.begin].is_ideograph())
    return std::nullopt;
  return Range{end - 1, end};
}

bool is_one_letter_from(const std::u32string& name, const std::u32string& other) {
  const std::size_t shortest = name.front() < U'⺀' ? 5 : 3;
  const auto is_digit = [](char32_t code) { return code >= U'0' && code <= U'9'; };
  const auto [less, more] = std::minmax({name.size(), other.size()});
  return less >= shortest && more - less <= 1 &&
         (name.front() == other.front() || name.back() == other.back()) &&
         std::ranges::none_of(name, is_digit) && edits_between<char32_t>(name, other) == 1;
}

}  // namespace

FieldFinder::FieldFinder(std::span<const Brand> tracked, const std::vector<std::string>& not_brands)
    : in_latin_(std::ranges::none_of(prose::spell(tracked[target].name), &Letter::is_ideograph)) {
  for (const std::string& name : not_brands) not_brands_.insert(key_of(name));
  for (std::uint32_t index = 0; index < tracked.size(); ++index) {
    const auto split = split_model(tracked[index].name, {});
    if (const KnownBrand* make = split ? known_as(split->make).brand : nullptr)
      usual_trades_ |= make->trades;
    for (const std::string& name : tracked[index].all_names()) {
      tracked_keys_.emplace_back(key_of(name), index);
      const KnownBrand* known = known_as(name).brand;
      if (known == nullptr) continue;
      tracked_.insert(known);
      usual_trades_ |= known->trades;
    }
  }
}

std::span<const OtherBrand> FieldFinder::find(std::string_view text, const prose::Prose& prose,
                                              const Matcher& matcher, const Asked& asked) {
  others_.clear();
  const auto options = judge_.judge(prose, matcher.candidates(), asked, usual_trades_);
  for (const Option& option : options) {
    if (option.term != nullptr && !is_taken(option.name)) add_known(option, matcher);
  }
  for (const Option& option : options) {
    if (option.term == nullptr && !is_taken(option.core)) add_unknown(option, text, prose, matcher);
  }
  merge_translations(prose.letters(), matcher.matches().mentions);
  std::erase_if(others_, [&](const OtherBrand& other) {
    return other.places.empty() ||
           (!not_brands_.empty() && not_brands_.contains(key_of(other.name))) ||
           is_denied(prose.letters(), other.places.front());
  });
  std::ranges::sort(others_, {},
                    [](const OtherBrand& other) { return other.places.front().begin; });
  return others_;
}

/// Makes one brand of 柏丽（Nobilia）, and none of a tracked brand's translation.
void FieldFinder::merge_translations(Letters letters, std::span<const Mention> mentions) {
  for (OtherBrand& other : others_) {
    for (const Range place : other.places) {
      const auto original = translated_by(letters, place);
      if (!original) continue;
      const auto has_it = [&](const OtherBrand& one) {
        return &one != &other && has_place_in(one, *original);
      };
      const auto first = std::ranges::find_if(others_, has_it);
      if (first == others_.end() && overlapping(mentions, *original).empty()) continue;
      const std::vector<Range> places = std::exchange(other.places, {});
      if (first == others_.end()) break;
      first->places.insert(first->places.end(), places.begin(), places.end());
      std::ranges::sort(first->places, {}, &Range::begin);
      break;
    }
  }
}

bool FieldFinder::is_taken(Range range) const {
  return std::ranges::any_of(
      others_, [range](const OtherBrand& other) { return has_place_in(other, range); });
}

void FieldFinder::add_known(const Option& option, const Matcher& matcher) {
  const Term& term = *option.term;
  // A brand is never its own product's rival.
  if (term.role == Role::make ? term.bearers.front().maker == matcher.own_maker()
                              : tracked_.contains(term.known))
    return;
  const auto is_refused = [this](std::string_view name) {
    return not_brands_.contains(key_of(name));
  };
  if (!not_brands_.empty() && term.known != nullptr &&
      std::ranges::any_of(term.known->spellings, is_refused))
    return;

  OtherBrand other{term.known == nullptr ? term.text : std::string(term.known->name(in_latin_))};
  const Candidate* first = nullptr;
  for (const Candidate& candidate : matcher.candidates()) {
    if (!is_same_brand(*candidate.term, term) ||
        !(candidate.is_counted() || candidate.range == option.name))
      continue;
    if (first == nullptr) first = &candidate;
    if (overlapping(matcher.matches().mentions, candidate.range).empty())
      other.places.push_back(candidate.range);
  }
  if (term.role == Role::make && is_covered_by_model(*first, matcher.candidates())) return;
  others_.push_back(std::move(other));
}

void FieldFinder::add_unknown(const Option& option, std::string_view text,
                              const prose::Prose& prose, const Matcher& matcher) {
  const Letters letters = prose.letters();
  const auto is_free = [&](Range place) {
    const auto is_brand = [](const Candidate& one) {
      return one.term->role < Role::make && one.reading != Reading::word;
    };
    return std::ranges::none_of(overlapping(matcher.candidates(), place), is_brand) &&
           overlapping(matcher.matches().mentions, place).empty() && !is_taken(place);
  };
  if (!is_free(option.core) || not_brands_.contains(key_of(letters, option.core))) return;
  // A core that is a common word is the brand only with its trade word, or where it was found.
  const bool is_word = look_up(letters, option.core).is_common();
  OtherBrand other{std::string(prose::slice(text, prose.span_of(option.name)))};
  std::erase_if(other.name, [](char byte) { return byte == '*' || byte == '\\'; });
  for (Range place : places_of(letters, option.core)) {
    const Range with_trade{place.begin, place.begin + option.name.size()};
    const bool has_trade = option.name != option.core &&
                           key_of(letters, with_trade) == key_of(letters, option.name) &&
                           is_free(with_trade);
    if (!other.places.empty() && other.places.back().overlaps(place)) continue;
    const bool is_earlier_word = is_word && !has_trade && place.begin < option.core.begin;
    if (has_trade) place = with_trade;
    if (place.contains(option.core) ||
        (!is_earlier_word && is_free(place) && !is_crossed(letters, place)))
      other.places.push_back(place);
  }
  others_.push_back(std::move(other));
}

void FieldFinder::add_near_matches(std::span<const Mention> mentions,
                                   std::vector<NearMatch>& near_matches) const {
  for (const OtherBrand& other : others_) {
    const std::u32string key = key_of(other.name);
    for (const auto& [name, brand] : tracked_keys_) {
      if (!is_one_letter_from(key, name) || is_mentioned(mentions, brand)) continue;
      if (const NearMatch near{brand, other.name}; std::ranges::count(near_matches, near) == 0)
        near_matches.push_back(near);
    }
  }
}

}  // namespace sounding::brand
