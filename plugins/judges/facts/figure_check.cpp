#include "figure_check.hpp"

#include "common/facts/quantities/agreement.hpp"
#include "common/facts/quantities/dates.hpp"
#include "reading/clauses.hpp"
#include "reading/statement.hpp"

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

/// 600加仑 is 600G, of a flow.
bool are_alike(const Fact& fact, const Measure& one, const Measure& other) {
  const auto is_listed = [&](const Measure& unit) {
    return std::ranges::count(fact.kinship.common->alike, unit.codes, prose::codes_of) > 0 &&
           std::ranges::count(fact.kinship.common->dimensions, unit.dimension) > 0;
  };
  return fact.kinship.common != nullptr && is_listed(one) && is_listed(other);
}

/// The figure in the fact's terms. A bare number is taken to be in the sheet's unit.
std::optional<Quantity> in_terms_of(const Fact& fact, const Statement& statement) {
  Quantity figure = statement.figure;
  const Quantity& value = fact.values.front();
  if (figure.per.empty() && !value.per.measure.empty()) figure.per = statement.wider_basis;
  if (value.unit == nullptr) return figure;
  if (figure.unit != nullptr) {
    if (are_alike(fact, *figure.unit, *value.unit)) figure.respell(*value.unit);
    return figure;
  }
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
    const Basis& per = figure.per;
    if (!per.piece.empty() && !value.per.piece.empty() && per.piece != value.per.piece)
      return false;
    if (per.measure.empty())
      return per.piece.empty() || value.per.measure.empty() || per.piece == value.per.piece;
    // A sheet's 3.9L may be for 100 km, but its price is not for a month.
    if (value.per.measure.empty()) return per.is_distance() && figure.dimension() != "cny";
    return value.per.measure == per.measure;
  });
  return like;
}

/// Where only one of the two says what it is for, a large difference may lie in that.
Trust trust_in_basis(const Basis& stated, const Basis& value) {
  if (stated.measure.empty() && !value.measure.empty() && !value.is_distance())
    return Trust::if_near;
  return stated.piece == value.piece ? Trust::full : Trust::if_alike;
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
  static const Words generalities(words_of("generalities"));
  const auto& [reading, passage, figure, clause, owner, is_bare, tie, basis] = statement;
  const Letters letters = reading.letters();
  const std::uint32_t sentence =
      std::max(brand::sentence_around(letters, figure.range).begin, passage.range.begin);
  const auto has_doubt = [&](Range range) { return doubts.occur_in(letters, range); };
  if (has_doubt({std::min(sentence, clause.begin), figure.range.begin}) ||
      has_doubt({figure.range.end, end_of_own_words(statement)}) ||
      std::ranges::any_of(passage.labels, has_doubt) || is_dated(reading, clause, figure))
    return Trust::if_right;
  const bool is_cued_before = tie.cue != nullptr && tie.cue->range.begin >= clause.begin &&
                              tie.cue->range.begin < figure.range.begin;
  const std::uint32_t head = is_cued_before ? tie.cue->range.begin : figure.range.begin;
  const bool is_nameless = starting_in(reading.subjects, clause).empty();
  if (has_own_noun(reading, clause, head, fact) || has_own_subject(reading, clause, head) ||
      (is_nameless && generalities.occur_in(letters, clause)))
    return Trust::if_right;
  // The subject may follow the attribute: 种植牙公立医院要12000元.
  if (is_cued_before && is_nameless &&
      has_subject_between(reading, {tie.cue->range.end, figure.range.begin}))
    return Trust::if_right;
  // The sheet may not have this version's value.
  const bool has_versions = fact.values.size() > 1 || fact.values.front().is_range();
  const bool is_of_a_version =
      trims.occur_in(letters, clause) && (!has_versions || figure.bound == Bound::from);
  if (owner.is_variant || is_of_a_version) return Trust::if_known;
  // It may go on from something else: 滤芯很便宜，价格399元.
  const bool goes_on = clause.begin > sentence && is_nameless;
  return goes_on || owner.is_implied ? Trust::if_alike : Trust::full;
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

  trust = std::min({trust, trust_in_words(statement, fact, doubts),
                    trust_in_basis(figure->per, values.front().per)});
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
  std::vector<std::string_view> words = words_of("doubts, other_times");
  words.insert(words.end(),
               standards.begin() + (std::ranges::any_of(standards, is_in_sheet) ? 0 : 1),
               standards.end());
  if (!fact.kinship.is_same || fact.kinship.common->dimensions.front() != "cny")
    std::ranges::copy(words_of("estimates"), std::back_inserter(words));
  if (fact.kinship.common != nullptr)
    std::ranges::copy(fact.kinship.common->unless, std::back_inserter(words));
  std::erase_if(words, is_in_sheet);
  return Words(words);
}

}  // namespace

std::optional<Claim> FigureCheck::check(const Reading& reading, const Passage& passage,
                                        const Quantity& figure) {
  const std::optional<Statement> stated = statement_of(reading, passage, figure, sheet_.units);
  if (!stated) return std::nullopt;
  const Statement& statement = *stated;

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
