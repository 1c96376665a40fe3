#include "stats/paired.hpp"

#include "stats/weighted.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace sounding {
namespace {

constexpr std::size_t most_for_exact = 32;

/// Below this, a difference is the rounding of equal fractions.
constexpr double negligible = 1e-12;

std::vector<double> all_signed_sums(std::span<const double> values) {
  std::vector<double> sums{0};
  for (const double value : values) {
    const std::size_t size = sums.size();
    sums.resize(2 * size);
    for (std::size_t index = 0; index < size; ++index) {
      sums[size + index] = sums[index] - value;
      sums[index] += value;
    }
  }
  return sums;
}

/// Joins the sums of the two halves, which takes 2^16 steps instead of 2^32.
double exact_p(std::span<const double> values, double observed) {
  const std::vector<double> left = all_signed_sums(values.first(values.size() / 2));
  std::vector<double> right = all_signed_sums(values.subspan(values.size() / 2));
  std::ranges::sort(right);
  double above = 0;
  for (const double sum : left) {
    above += static_cast<double>(right.end() - std::ranges::lower_bound(right, observed - sum));
  }
  return 2 * std::ldexp(above, -static_cast<int>(values.size()));
}

double sampled_p(std::span<const double> values, double observed) {
  const std::size_t draws = std::clamp<std::size_t>(20'000'000 / values.size(), 2000, 20'000);
  std::mt19937_64 random(values.size());
  std::size_t as_far = 0;
  for (std::size_t draw = 0; draw < draws; ++draw) {
    double sum = 0;
    std::uint64_t signs = 0;
    for (std::size_t index = 0; index < values.size(); ++index, signs >>= 1U) {
      if (index % 64 == 0) signs = random();
      sum += values[index] * (static_cast<double>(signs & 1U) * 2 - 1);
    }
    as_far += std::abs(sum) >= observed ? 1 : 0;
  }
  return static_cast<double>(as_far + 1) / static_cast<double>(draws + 1);
}

}  // namespace

double sign_flip_p(std::span<const double> differences) {
  std::vector<double> values;
  std::ranges::copy_if(differences, std::back_inserter(values),
                       [](double value) { return std::abs(value) > negligible; });
  const double sum = std::abs(std::accumulate(values.begin(), values.end(), 0.0));
  const double observed = sum * (1 - 1e-9) - negligible;  // So that ties count.
  if (observed <= 0) return 1;
  return values.size() <= most_for_exact ? exact_p(values, observed) : sampled_p(values, observed);
}

PairedChange change_of(std::span<const Pair> questions, bool fraction) {
  Moments before;
  Moments after;
  for (const Pair& pair : questions) {
    before.add(pair.weighted().before);
    after.add(pair.weighted().after);
  }
  PairedChange change;
  if (before.records > 0) change.before = before.sum.numerator / before.sum.denominator;
  if (after.records > 0) change.after = after.sum.numerator / after.sum.denominator;
  if (!change.before || !change.after) return change;

  // Each question's part of the difference, about each side's own ratio, gives the spread.
  const auto part = [&](const Pair& pair) {
    return (pair.after.numerator - *change.after * pair.after.denominator) / after.sum.denominator -
           (pair.before.numerator - *change.before * pair.before.denominator) /
               before.sum.denominator;
  };
  // For the test, both sides weigh alike, so that swapping a question's sides only flips its sign
  // and one that did not change counts for nothing.
  const double pooled = (before.sum.numerator + after.sum.numerator) /
                        (before.sum.denominator + after.sum.denominator);
  std::vector<double> differences;
  std::vector<double> parts;
  std::vector<double> sizes;
  std::vector<double> weights;
  double squares = 0;
  for (const Pair& question : questions) {
    const Pair pair = question.weighted();
    if (pair.size() == 0) continue;
    differences.push_back(pair.after.numerator - pair.before.numerator -
                          pooled * (pair.after.denominator - pair.before.denominator));
    squares += std::pow(parts.emplace_back(part(pair)), 2);
    sizes.push_back(pair.size());
    weights.push_back(pair.weight);
  }
  change.p_value = sign_flip_p(differences);

  const auto count = static_cast<double>(differences.size());
  if (count < 2) return change;
  const bool is_weighted = !are_alike(weights);
  const Uncertainty uncertainty = is_weighted
                                      ? uncertainty_of(parts, sizes)
                                      : Uncertainty{count / (count - 1) * squares, count - 1};
  const double error = std::sqrt(uncertainty.variance);
  const double difference = *change.after - *change.before;
  if (error <= negligible) {
    // All questions moved alike. Up to this share of others might move in any way.
    const double others = wilson(0, is_weighted ? effective_count(weights) : count).high;
    const double alike = (1 - others) * difference;
    if (fraction) change.interval = {alike - others, alike + others};
    return change;
  }
  change.interval = {difference - uncertainty.margin(), difference + uncertainty.margin()};
  // Many light questions that agree would else make a change clear whose size is anyone's guess.
  if (is_weighted)
    change.p_value = std::max(*change.p_value, t_p_value(difference / error, uncertainty.freedom));
  constexpr double z_95_plus_z_80 = 2.801585;
  change.questions_for_five_points = std::ceil(count * std::pow(z_95_plus_z_80 * error / 0.05, 2));
  return change;
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return p_values[index]; });
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    highest = std::max(highest, static_cast<double>(order.size() - rank) * p_values[order[rank]]);
    adjusted[order[rank]] = std::min(1.0, highest);
  }
  return adjusted;
}

}  // namespace sounding
