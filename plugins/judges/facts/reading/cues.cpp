#include "cues.hpp"

#include <ranges>

namespace sounding::facts {
namespace {

bool has(const auto& list, const auto& item) { return std::ranges::find(list, item) != list.end(); }

/// Whether a cue is near enough to a figure of its clause. English needs more letters for a word.
bool is_within_reach(Letters letters, const Cue& cue, const Quantity& quantity) {
  const bool is_before = cue.range.begin < quantity.range.begin;
  const std::uint32_t gap =
      is_before ? quantity.range.begin - std::min(cue.range.end, quantity.range.begin)
                : cue.range.begin - std::min(quantity.range.end, cue.range.begin);
  if (cue.range.size() == 1) return gap <= 1;
  const bool is_chinese = letters[cue.range.end - 1].is_ideograph();
  if (quantity.unit == nullptr && quantity.multiplier == 1) return gap <= (is_before ? 6 : 1);
  if (is_before) return gap <= (is_chinese ? 16 : 40);
  return gap <= (is_chinese ? 6 : 20);
}

const Cue* last_in(const Reading& reading, Range range, const Quantity& quantity) {
  for (const Cue& cue : starting_in(reading.cues, range) | std::views::reverse) {
    const bool may_stand_apart = cue.range.size() > 1 || cue.range.end + 1 >= quantity.range.begin;
    if (may_stand_apart && cue.term->can_be_of(quantity)) return &cue;
  }
  return nullptr;
}

bool has_figure_like(const Reading& reading, Range range, const Quantity& quantity) {
  return std::ranges::count(starting_in(reading.quantities, range), quantity.dimension(),
                            &Quantity::dimension) > 0;
}

/// A cue after a figure is the next figure's if that follows it: 20万优惠3万.
const Cue* cue_after(const Reading& reading, Range clause, const Quantity& quantity) {
  for (const Cue& cue : starting_in(reading.cues, {quantity.range.end - 1, clause.end})) {
    if (!is_within_reach(reading.letters(), cue, quantity) || !cue.term->can_be_of(quantity))
      continue;
    return has_figure_like(reading, {quantity.range.end, cue.range.end + 1}, quantity) ? nullptr
                                                                                       : &cue;
  }
  return nullptr;
}

}  // namespace

bool Term::can_be_of(const Quantity& quantity) const {
  // A bare number takes the unit of whatever it stands beside, and 万 alone is usually money.
  const bool is_bare = quantity.unit == nullptr;
  const auto suits = [&](const Attribute* attribute) {
    return (is_bare && quantity.multiplier == 1) ||
           has(attribute->dimensions, quantity.dimension()) ||
           (is_bare &&
            (has(attribute->dimensions, "cny") || has(attribute->dimensions, "vehicles")));
  };
  const auto has_such_values = [&](const Fact* fact) {
    return is_bare ||
           std::ranges::count(fact->values, quantity.dimension(), &Quantity::dimension) > 0;
  };
  return std::ranges::any_of(common, suits) || std::ranges::any_of(facts, has_such_values);
}

CueFinder::CueFinder(const Sheet& sheet) {
  for (const Attribute& attribute : common_attributes()) {
    for (const auto* words : {&attribute.names, &attribute.cues}) {
      for (const std::string_view word : *words) term_for(word).common.push_back(&attribute);
    }
  }
  for (const Product& product : sheet.products) {
    for (const Fact& fact : product.facts) {
      for (const std::string& word : fact.keywords) term_for(word).facts.push_back(&fact);
      Term& name = term_for(fact.attribute);
      if (fact.kinship.is_same && !has(name.common, fact.kinship.common))
        name.common.push_back(fact.kinship.common);
    }
  }
}

Term& CueFinder::term_for(std::string_view word) {
  const auto [found, is_new] = terms_.try_emplace(prose::key_of(word));
  if (is_new) {
    lexicon_.add(word);
    spelt_as_.push_back(&found->second);
  }
  return found->second;
}

void CueFinder::find(Reading& reading) {
  hits_.clear();
  reading.cues.clear();
  lexicon_.find(reading.letters(), hits_);
  for (const prose::Hit& hit : hits_) {
    if (reading.cues.empty() || reading.cues.back().range.end <= hit.range.begin)
      reading.cues.push_back({hit.range, spelt_as_[hit.term]});
  }
}

Tie tie_of(const Reading& reading, const Passage& passage, Range clause, const Quantity& quantity,
           bool is_bare) {
  const Letters letters = reading.letters();
  const Range figure = quantity.range;
  const Cue* before = last_in(reading, {clause.begin, figure.begin}, quantity);
  const Cue* after = cue_after(reading, clause, quantity);
  const bool is_direct = before != nullptr && is_within_reach(letters, *before, quantity) &&
                         !has_figure_like(reading, {before->range.end, figure.begin}, quantity);
  if (after != nullptr &&
      (!is_direct || after->range.begin + before->range.end < figure.begin + figure.end))
    return {after, true};
  if (is_direct) return {before, true};
  if (quantity.is_date() && !is_bare) return {};
  if (quantity.unit == nullptr && quantity.multiplier == 1 && !is_bare) return {};

  const std::uint32_t sentence =
      std::max(brand::sentence_around(letters, figure).begin, passage.range.begin);
  if (const Cue* earlier = last_in(reading, {sentence, figure.begin}, quantity))
    return {earlier, false};
  for (const Range label : passage.labels) {
    if (const Cue* cue = last_in(reading, label, quantity)) return {cue, is_bare};
  }
  return {};
}

Fit fit_of(const Term& term, const Fact& fact) {
  const auto [common, is_same] = fact.kinship;
  if (has(term.facts, &fact)) return Fit::same;
  if (common == nullptr) return Fit::none;
  if (has(term.common, common)) return is_same ? Fit::same : Fit::related;
  const bool is_narrower = std::ranges::count(term.common, common, &Attribute::wider) > 0;
  return is_narrower || has(term.common, common->wider) ? Fit::related : Fit::none;
}

}  // namespace sounding::facts
