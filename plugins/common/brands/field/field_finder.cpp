#include "field_finder.hpp"

#include "../matching/denials.hpp"
#include "../names/derived_names.hpp"
#include "../names/model_name.hpp"
#include "../words/dictionary.hpp"
#include "common/basics/edit_distance.hpp"
#include "slot_contents.hpp"

#include <iterator>

namespace sounding::brand {
namespace {

using prose::key_of;

constexpr std::uint8_t unowned = 255;
constexpr std::uint8_t users_own = 254;

bool is_same_brand(const Term& one, const Term& other) {
  if (one.role != other.role) return false;
  return one.role == Role::make ? one.bearers.front().maker == other.bearers.front().maker
                                : one.known == other.known;
}

/// A make stands for itself only where another tracked brand comes between it and its tracked
/// model.
bool is_covered_by_model(const Term& make, Range first, std::span<const Candidate> candidates) {
  for (const Candidate& other : candidates) {
    if (!other.is_tracked() || !other.is_counted()) continue;
    if (other.bearer->maker == make.bearers.front().maker) return true;
    if (other.range.begin > first.begin) return false;
  }
  return false;
}

/// The last letter of the name in another script that this one follows, in brackets or at once.
std::optional<std::uint32_t> translated_letter(Letters letters, Range name) {
  const bool in_brackets = letters[name.begin - 1].code == U'(' && letters[name.end].code == U')';
  const std::uint32_t end = in_brackets ? letters.skip_space_back(name.begin - 1) : name.begin;
  const Letter& last = letters[end - 1];
  if (!last.is_wordlike() || last.is_digit() ||
      last.is_ideograph() == letters[name.begin].is_ideograph())
    return std::nullopt;
  return end - 1;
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
  for (const std::string& name : not_brands) {
    not_brands_.insert(key_of(name));
    for (const std::string& part : short_names(name)) not_brands_.insert(key_of(part));
  }
  for (std::uint32_t index = 0; index < tracked.size(); ++index) {
    const auto split = split_model(tracked[index].name);
    if (const KnownBrand* make = split ? known_as(split->make).brand : nullptr)
      usual_trades_ |= make->trades;
    // A short name that two tracked brands share is not a third one.
    for (const std::string& name : short_names(tracked[index].name))
      not_brands_.insert(key_of(name));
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
  const std::vector<Option> options = find_options(prose, matcher, asked);
  if (options.empty()) return {};

  owners_.assign(layout_.letters.size(), unowned);
  for (const auto* tracked : {&matcher.matches().mentions, &matcher.matches().denials}) {
    for (const Mention& mention : *tracked)
      std::fill_n(owners_.begin() + mention.range.begin, mention.range.size(), users_own);
  }
  // Known names come first, so that no unknown one takes their letters.
  for (const bool is_known : {true, false}) {
    for (const Option& option : options) {
      if ((option.term != nullptr) != is_known || others_.size() == most_brands ||
          !is_free(option.core))
        continue;
      if (is_known) {
        add_known(option, matcher);
      } else {
        add_unknown(option, text, prose);
      }
    }
  }
  merge_translations();
  std::erase_if(others_, [&](const OtherBrand& other) {
    return other.places.empty() || is_denied(layout_.letters, other.places.front());
  });
  std::ranges::sort(others_, {},
                    [](const OtherBrand& other) { return other.places.front().begin; });
  return others_;
}

std::vector<Option> FieldFinder::find_options(const prose::Prose& prose, const Matcher& matcher,
                                              const Asked& asked) {
  layout_.letters = prose.letters();
  layout_.candidates = matcher.candidates();
  read_outline(prose, layout_.entries);
  find_slots(layout_);
  find_known_names(layout_);
  const FieldTrades trades(layout_, asked, usual_trades_);
  read_slots(layout_, trades, asked.key);
  std::vector<Option> options = choose_options(layout_, trades);
  std::erase_if(options, [&](const Option& option) {
    return option.term != nullptr && !is_rival(*option.term, matcher);
  });
  return options;
}

bool FieldFinder::is_rival(const Term& term, const Matcher& matcher) const {
  // A brand is never its own product's rival.
  if (term.role == Role::make ? term.bearers.front().maker == matcher.own_maker()
                              : tracked_.contains(term.known))
    return false;
  const auto is_refused = [this](std::string_view name) {
    return not_brands_.contains(key_of(name));
  };
  return not_brands_.empty() ||
         (!is_refused(term.text) &&
          (term.known == nullptr || std::ranges::none_of(term.known->spellings, is_refused)));
}

void FieldFinder::add_known(const Option& option, const Matcher& matcher) {
  const Term& term = *option.term;
  others_.push_back({term.known == nullptr ? term.text : std::string(term.known->name(in_latin_))});
  for (const Candidate& candidate : matcher.candidates()) {
    const bool is_it = is_same_brand(*candidate.term, term) &&
                       (candidate.is_counted() || candidate.range == option.name);
    if (is_it && is_free(candidate.range)) add_place(candidate.range);
  }
  std::vector<Range>& places = others_.back().places;
  if (term.role == Role::make && is_covered_by_model(term, places.front(), matcher.candidates()))
    places.clear();
}

void FieldFinder::add_unknown(const Option& option, std::string_view text,
                              const prose::Prose& prose) {
  const Letters letters = layout_.letters;
  const auto is_unclaimed = [this](Range place) {
    const auto is_claim = [](const Candidate& one) {
      return one.is_tracked() && one.reading != Reading::word;
    };
    return is_free(place) && std::ranges::none_of(overlapping(layout_.candidates, place), is_claim);
  };
  const std::u32string name = key_of(letters, option.name);
  if (!is_unclaimed(option.core) || not_brands_.contains(name) ||
      not_brands_.contains(key_of(letters, option.core)))
    return;

  others_.push_back({std::string(slice(text, prose.span_of(option.name)))});
  std::erase_if(others_.back().name, [](char byte) { return byte == '*' || byte == '\\'; });
  // Before the place where it was found, a common word is the brand only with its trade word.
  const bool is_word = look_up(letters, option.core).is_common();
  for (const Range core : places_of(letters, option.core, {0, letters.size()})) {
    const Range whole{core.begin, std::min(letters.size(), core.begin + option.name.size())};
    const bool has_trade = whole != core && key_of(letters, whole) == name && is_unclaimed(whole);
    const bool may_be_word =
        (is_word && core.begin < option.core.begin) || is_crossed(letters, core);
    if (has_trade || (is_unclaimed(core) && (core == option.core || !may_be_word)))
      add_place(has_trade ? whole : core);
  }
}

void FieldFinder::add_place(Range place) {
  others_.back().places.push_back(place);
  std::fill_n(owners_.begin() + place.begin, place.size(),
              static_cast<std::uint8_t>(others_.size() - 1));
}

bool FieldFinder::is_free(Range range) const {
  return std::ranges::all_of(std::span(owners_).subspan(range.begin, range.size()),
                             [](std::uint8_t owner) { return owner == unowned; });
}

/// Makes one brand of 柏丽（Nobilia）, and none of a tracked brand's translation.
void FieldFinder::merge_translations() {
  for (std::size_t index = 0; index < others_.size(); ++index) {
    const auto original = [&](Range place) {
      const auto last = translated_letter(layout_.letters, place);
      const std::uint8_t owner = last ? owners_[*last] : unowned;
      return owner == index || (owner < others_.size() && others_[owner].places.empty()) ? unowned
                                                                                         : owner;
    };
    std::vector<Range>& places = others_[index].places;
    const auto translation =
        std::ranges::find_if(places, [&](Range place) { return original(place) != unowned; });
    if (translation == places.end()) continue;
    if (const std::uint8_t owner = original(*translation); owner != users_own) {
      std::ranges::copy(places, std::back_inserter(others_[owner].places));
      std::ranges::sort(others_[owner].places, {}, &Range::begin);
    }
    places.clear();
  }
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
