#include "figure_check.hpp"

#include "quantities/agreement.hpp"
#include "quantities/dates.hpp"
#include "reading/clauses.hpp"
#include "reading/cues.hpp"
#include "reading/owners.hpp"

#include <fmt/format.h>

namespace sounding::facts {
namespace {

/// How sure it is that a figure is about a fact, by what it may then be called.
enum class Trust : std::uint8_t {
  none,
  if_right,  ///< Only that it is the sheet's value shows that it is.
  if_known,  ///< Or that it is the former value.
  if_near,   ///< It may be wrong, if it is of about the same size.
  if_alike,
  full,
};

/// The most times by which a figure may differ and be called wrong. Beyond that, it is more likely
/// to be of something else.
double reach_of(Trust trust) {
  return trust == Trust::full       ? 50
         : trust == Trust::if_alike ? 3
         : trust == Trust::if_near  ? 1.5
                                    : 0;
}

/// A figure, with all that is known of it before any fact is tried.
struct Statement {
  const Reading& reading;
  const Passage& passage;
  Quantity figure;
  Range clause;
  Owner owner;
  bool is_bare = false;
  Tie tie;
};

/// The unit in a heading such as 续航(km).
std::optional<Scale> scale_in(Letters letters, Range label, const Units& units) {
  const std::uint32_t end =
      letters.skip_back(label.end, [](const Letter& one) { return is_one_of(one, U" :"); }) - 1;
  const auto open = letters[end].code == U')' ? opening_bracket(letters, label, end) : std::nullopt;
  return open ? read_scale(letters, {*open + 1, end}, units) : std::nullopt;
}

/// 起售价20.99万 is 20.99万起.
bool is_starting_figure(const Statement& statement) {
  static const Words starting(words_of("starting_words"));
  const Cue* cue = statement.tie.cue;
  return statement.tie.is_direct && statement.figure.bound == Bound::exact &&
         starting.occur_in(statement.reading.letters(), cue->range);
}

/// The figure in the fact's terms. A bare number is taken to be in the sheet's unit.
std::optional<Quantity> in_terms_of(const Fact& fact, const Statement& statement) {
  Quantity figure = statement.figure;
  const Quantity& value = fact.values.front();
  if (figure.unit != nullptr || value.unit == nullptr) return figure;
  if (value.is_date()) return as_year(figure);
  const bool is_money = figure.multiplier == 10'000 && value.dimension() == "cny";
  const Letters letters = statement.reading.letters();
  const bool ends = !letters[letters.skip_space(figure.range.end)].is_wordlike();
  const bool is_cued = statement.tie.cue != nullptr;
  if (is_money ? !is_cued && !statement.is_bare : !is_cued || !ends) return std::nullopt;
  Quantity plain = figure;
  plain.adopt({value.unit, value.per});
  figure.adopt(value.scale());
  return factor_between(plain, fact.values) < factor_between(figure, fact.values) ? plain : figure;
}

std::vector<Quantity> comparable(const std::vector<Quantity>& values, const Quantity& figure) {
  std::vector<Quantity> like;
  std::ranges::copy_if(values, std::back_inserter(like), [&](const Quantity& value) {
    if (value.dimension() != figure.dimension()) return false;
    if (figure.per == nullptr) return true;
    // A sheet's 3.9L may be for 100 km, but its price is not for a month.
    if (value.per == nullptr)
      return figure.per->dimension == "length" && figure.dimension() != "cny";
    return value.per->dimension == figure.per->dimension && value.per->scale == figure.per->scale;
  });
  return like;
}

Trust trust_in_tie(const Statement& statement, const Fact& fact) {
  const Attribute* common = fact.kinship.common;
  if (statement.tie.cue == nullptr) {
    if (!fact.kinship.is_same || !common->is_told_by_unit) return Trust::none;
    return statement.is_bare ? Trust::if_alike : Trust::if_known;
  }
  const Fit fit = fit_of(*statement.tie.cue->term, fact);
  if (fit == Fit::none) return Trust::none;
  if (fit == Fit::related || !statement.tie.is_direct) return Trust::if_near;
  const bool is_unitless = statement.figure.unit == nullptr && statement.figure.multiplier == 1;
  return is_unitless || (common != nullptr && common->is_varying) ? Trust::if_alike : Trust::full;
}

/// A bracket with another such figure has its own conditions: 3299元（到手价2599元）.
std::uint32_t end_of_own_words(const Statement& statement) {
  const Range rest{statement.figure.range.end, statement.clause.end};
  for (const Quantity& later : starting_in(statement.reading.quantities, rest)) {
    const auto bracket = opening_bracket(statement.reading.letters(), rest, later.range.begin);
    if (bracket && later.dimension() == statement.figure.dimension()) return *bracket;
  }
  return rest.end;
}

/// The most that the words around a figure allow.
Trust trust_in_words(const Statement& statement, const Fact& fact, const Words& doubts) {
  static const Words trims(words_of("trims"));
  const auto& [reading, passage, figure, clause, owner, is_bare, tie] = statement;
  const Letters letters = reading.letters();
  const std::uint32_t sentence =
      std::max(brand::sentence_around(letters, figure.range).begin, passage.range.begin);
  const auto has_doubt = [&](Range range) { return doubts.occur_in(letters, range); };
  if (has_doubt({std::min(sentence, clause.begin), end_of_own_words(statement)}) ||
      std::ranges::any_of(passage.labels, has_doubt))
    return Trust::if_right;
  const bool is_cued_before = tie.cue != nullptr && tie.cue->range.begin >= clause.begin &&
                              tie.cue->range.begin < figure.range.begin;
  if (has_own_noun(reading, clause, is_cued_before ? tie.cue->range.begin : figure.range.begin,
                   fact))
    return Trust::if_right;
  // The sheet may not have this version's value.
  const bool has_versions = fact.values.size() > 1 || fact.values.front().is_range();
  const bool is_of_a_version =
      trims.occur_in(letters, clause) && (!has_versions || figure.bound == Bound::from);
  if (owner.is_variant || is_of_a_version) return Trust::if_known;
  // It may go on from something else: 滤芯很便宜，价格399元.
  const bool goes_on = clause.begin > sentence && starting_in(reading.subjects, clause).empty();
  return goes_on ? Trust::if_alike : Trust::full;
}

struct Trial {
  const Fact* fact = nullptr;
  Quantity figure;
  std::optional<Truth> status;  ///< Nothing if the figure may be true of the fact.
  double factor = 1;
};

/// Nothing if the figure is not about the fact.
std::optional<Trial> try_fact(const Statement& statement, const Fact& fact, const Words& doubts) {
  Trust trust = trust_in_tie(statement, fact);
  const std::optional<Quantity> figure =
      trust == Trust::none ? std::nullopt : in_terms_of(fact, statement);
  const std::vector<Quantity> values =
      figure ? comparable(fact.values, *figure) : std::vector<Quantity>();
  if (values.empty()) return std::nullopt;
  Trial trial{&fact, *figure, Truth::right, factor_between(*figure, values)};
  const Agreement now = agreement_of(*figure, values);
  if (now >= Agreement::roughly) return trial;

  trust = std::min(trust, trust_in_words(statement, fact, doubts));
  const std::vector<Quantity> former = comparable(fact.former_values, *figure);
  const Agreement then = former.empty() ? Agreement::differs : agreement_of(*figure, former);
  const bool is_sure = now == Agreement::differs && trial.factor <= reach_of(trust);
  if ((then == Agreement::exactly && trust >= Trust::if_known) ||
      (then == Agreement::roughly && is_sure)) {
    trial.status = Truth::outdated;
  } else if (is_sure) {
    trial.status = Truth::wrong;
  } else if (now == Agreement::unsure) {
    trial.status.reset();
  } else {
    return std::nullopt;
  }
  return trial;
}

std::string key_of(const Quantity& figure) {
  const std::string ends = figure.is_range() ? fmt::format("{:.8g}-{:.8g}", figure.low, figure.high)
                                             : fmt::format("{:.8g}", figure.low);
  return fmt::format("{} {}", ends, figure.dimension());
}

Words doubts_about(const Fact& fact) {
  const std::vector<std::string_view> standards = words_of("standards");
  const auto is_in_sheet = [&](std::string_view word) {
    return fact.wording.find(prose::codes_of(word)) != std::u32string::npos;
  };
  std::vector<std::string_view> words = words_of("doubts");
  words.insert(words.end(),
               standards.begin() + (std::ranges::any_of(standards, is_in_sheet) ? 0 : 1),
               standards.end());
  if (fact.kinship.common != nullptr)
    std::ranges::copy(fact.kinship.common->unless, std::back_inserter(words));
  std::erase_if(words, is_in_sheet);
  return Words(words);
}

}  // namespace

std::optional<Claim> FigureCheck::check(const Reading& reading, const Passage& passage,
                                        const Quantity& figure) {
  const Range clause = clause_of(reading, passage.range, figure.range);
  Statement statement{reading, passage, figure, clause,
                      owner_of(reading, passage, clause, figure.range)};
  if (!statement.owner.is_ours() || !is_asserted(reading, clause, figure.range) ||
      goes_with_minutes(reading, clause, figure))
    return std::nullopt;
  statement.is_bare = is_bare(reading, clause, figure.range);
  for (const Range label : passage.labels) {
    if (const auto scale =
            statement.is_bare ? scale_in(reading.letters(), label, sheet_.units) : std::nullopt)
      statement.figure.adopt(*scale);
  }
  statement.tie = tie_of(reading, passage, clause, statement.figure, statement.is_bare);
  if (is_starting_figure(statement)) statement.figure.bound = Bound::from;

  // Of the facts that it may be about, the one of which it is truest.
  const Product& product = sheet_.products[statement.owner.product];
  const auto rank = [](const Trial& trial) {
    return std::pair(trial.status ? 2 * static_cast<int>(*trial.status) : 3, trial.factor);
  };
  std::optional<Trial> best;
  for (const Fact& fact : product.facts) {
    if (!fact.is_quantity()) continue;
    if (!doubts_.contains(&fact)) doubts_.emplace(&fact, doubts_about(fact));
    const std::optional<Trial> trial = try_fact(statement, fact, doubts_.at(&fact));
    if (trial && (!best || rank(*trial) < rank(*best))) best = trial;
  }
  if (!best || !best->status) return std::nullopt;
  return Claim{.product = &product,
               .fact = best->fact,
               .status = *best->status,
               .key = key_of(best->figure)};
}

}  // namespace sounding::facts
