#include "stats/interval.hpp"

#include "stats/weighted.hpp"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace sounding {
namespace {

constexpr double z_95 = 1.959963984540054;

/// Below this part of a value, a spread is the rounding of sums of squares.
constexpr double negligible_spread = 1e-6;

struct Spread {
  double variance = 0;  ///< Of the ratio.
  double units = 0;     ///< The independent things that it was estimated from.
};

/// From the questions where there are several, else from the records of the only one.
Spread spread_of(std::span<const Moments> questions, const Moments& all) {
  const double ratio = all.sum.numerator / all.sum.denominator;
  double squares = 0;
  double units = 0;
  for (const Moments& question : questions) {
    squares += std::pow(question.sum.numerator - ratio * question.sum.denominator, 2);
    units += question.records > 0 ? 1 : 0;
  }
  if (units < 2) {
    squares = std::max(0.0, all.numerator_squares - 2 * ratio * all.products +
                                ratio * ratio * all.denominator_squares);
    units = static_cast<double>(all.records);
  }
  return {units < 2 ? 0 : units / (units - 1) * squares / std::pow(all.sum.denominator, 2), units};
}

/// How many independent answers would tell as much about a rate as these do.
double effective_size(std::span<const Moments> questions, double rate, Spread spread,
                      double records) {
  const auto shows_rarer_outcome = [rate](const Moments& question) {
    return rate < 0.5 ? question.sum.numerator > 0
                      : question.sum.numerator < question.sum.denominator;
  };
  const auto informative =
      static_cast<double>(std::ranges::count_if(questions, shows_rarer_outcome));
  double design_effect = 1;
  if (informative > 0) {
    design_effect = spread.variance * records / (rate * (1 - rate)) *
                    std::pow(t_95(spread.units - 1) / z_95, 2);
  }
  // Only questions with the rarer outcome show how far repeats agree. Where they are few, the
  // estimate leans towards the worst case, in which a question is worth one answer.
  if (spread.units >= enough_questions) {
    design_effect = (informative * design_effect + records / spread.units) / (informative + 1);
  }
  return records / std::max(1.0, design_effect);
}

std::optional<Interval> interval_about(double ratio, double half, bool fraction) {
  if (half <= negligible_spread * std::abs(ratio)) return std::nullopt;
  if (!fraction) return Interval{ratio - half, ratio + half};
  return Interval{std::clamp(ratio - half, 0.0, 1.0), std::clamp(ratio + half, 0.0, 1.0)};
}

/// For two or more questions that have records, and unequal weights above 0.
std::optional<Interval> weighted_interval(std::span<const Moments> questions,
                                          std::span<const double> weights, bool fraction) {
  const sounding_ratio sum = weighted_sum(questions, weights);
  const double ratio = sum.numerator / sum.denominator;
  Moments all;
  std::vector<double> parts;
  std::vector<double> sizes;
  std::vector<double> plain_sizes;
  for (std::size_t at = 0; at < questions.size(); ++at) {
    const auto [numerator, denominator] = questions[at].sum;
    all.add(questions[at]);
    parts.push_back(weights[at] * (numerator - ratio * denominator) / sum.denominator);
    sizes.push_back(weights[at] * denominator);
    plain_sizes.push_back(denominator);
  }
  // What the weights leave of the information that the answers would give without them.
  const double worth = std::min(1.0, effective_count(sizes) / effective_count(plain_sizes));
  double half = uncertainty_of(parts, sizes).margin();

  if (fraction && (all.binary || ratio == 0 || ratio == 1)) {
    double size =
        worth * effective_size(questions, all.sum.numerator / all.sum.denominator,
                               spread_of(questions, all), static_cast<double>(all.records));
    if (ratio > 0 && ratio < 1 && half > 0)
      size = std::min(size, ratio * (1 - ratio) * std::pow(z_95 / half, 2));
    // However few count, they tell as much as one answer.
    return wilson(ratio, std::max(1.0, size));
  }
  if (questions.size() < enough_questions || half <= negligible_spread * std::abs(ratio)) {
    const Spread of_records = spread_of({}, all);
    half = std::max(half, t_95(of_records.units - 1) * std::sqrt(of_records.variance / worth));
  }
  return interval_about(ratio, half, fraction);
}

}  // namespace

void Moments::add(sounding_ratio record) {
  const auto [numerator, denominator] = record;
  const bool counts = denominator > 0;
  add({record, numerator * numerator, numerator * denominator, denominator * denominator,
       counts ? 1 : 0, !counts || (denominator == 1 && (numerator == 0 || numerator == 1))});
}

void Moments::add(const Moments& other) {
  sum.numerator += other.sum.numerator;
  sum.denominator += other.sum.denominator;
  numerator_squares += other.numerator_squares;
  products += other.products;
  denominator_squares += other.denominator_squares;
  records += other.records;
  binary = binary && other.binary;
}

bool says_too_little(Interval interval, double above_minimum) {
  return (interval.high - interval.low) / 2 > 2 * std::max(1.0, above_minimum);
}

double t_95(double degrees_of_freedom) {
  thread_local std::map<double, double> known;  // Thousands of groups share a few sizes.
  const auto [entry, is_new] = known.try_emplace(degrees_of_freedom);
  if (is_new) entry->second = quantile(boost::math::students_t(degrees_of_freedom), 0.975);
  return entry->second;
}

double t_p_value(double t, double degrees_of_freedom) {
  return 2 * cdf(boost::math::students_t(degrees_of_freedom), -std::abs(t));
}

Interval wilson(double rate, double sample_size) {
  const double pull = z_95 * z_95 / sample_size;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double half = std::sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull);
  return {rate == 0 ? 0 : centre - half, rate == 1 ? 1 : centre + half};
}

std::optional<Interval> interval_of(std::span<const Moments> questions, bool fraction) {
  Moments all;
  for (const Moments& question : questions) all.add(question);
  if (all.records == 0) return std::nullopt;
  const double ratio = all.sum.numerator / all.sum.denominator;
  const auto records = static_cast<double>(all.records);
  const auto asked = std::ranges::count_if(questions, &Moments::records);
  const auto [variance, units] = spread_of(questions, all);

  if (fraction && (all.binary || ratio == 0 || ratio == 1)) {
    return wilson(
        ratio, asked < 2 ? records : effective_size(questions, ratio, {variance, units}, records));
  }
  if (units < 2) return std::nullopt;
  const double least = negligible_spread * std::abs(ratio);
  double half = t_95(units - 1) * std::sqrt(variance);
  // A few questions may agree by chance, and their answers then still show a spread.
  if (units < enough_questions || half <= least) {
    const Spread of_records = spread_of({}, all);
    half = std::max(half, t_95(of_records.units - 1) * std::sqrt(of_records.variance));
  }
  return interval_about(ratio, half, fraction);
}

sounding_ratio weighted_sum(std::span<const Moments> questions, std::span<const double> weights) {
  sounding_ratio sum{};
  for (std::size_t at = 0; at < questions.size(); ++at) {
    sum.numerator += weights[at] * questions[at].sum.numerator;
    sum.denominator += weights[at] * questions[at].sum.denominator;
  }
  return sum;
}

std::optional<Interval> interval_of(std::span<const Moments> questions,
                                    std::span<const double> weights, bool fraction) {
  std::vector<Moments> counting;
  std::vector<double> their_weights;
  for (std::size_t at = 0; at < questions.size(); ++at) {
    if (weights[at] == 0 || questions[at].records == 0) continue;
    counting.push_back(questions[at]);
    their_weights.push_back(weights[at]);
  }
  return are_alike(their_weights) ? interval_of(counting, fraction)
                                  : weighted_interval(counting, their_weights, fraction);
}

}  // namespace sounding
