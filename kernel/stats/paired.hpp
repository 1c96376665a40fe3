// Did a ratio of sums move, judging by the same questions before and after?
#pragma once

#include "stats/interval.hpp"

#include <optional>
#include <span>
#include <vector>

namespace sounding {

/// A change is clear below this p-value.
inline constexpr double significance = 0.05;

struct Pair {
  /// With its sums multiplied by its weight.
  Pair weighted() const {
    return {{weight * before.numerator, weight * before.denominator},
            {weight * after.numerator, weight * after.denominator},
            weight};
  }

  double size() const { return before.denominator + after.denominator; }

  sounding_ratio before{};
  sounding_ratio after{};
  double weight = 1;  ///< The question's.
};

/// What cannot be known from the pairs is absent.
struct PairedChange {
  std::optional<double> before;
  std::optional<double> after;
  std::optional<Interval> interval;
  std::optional<double> p_value;
  std::optional<double> questions_for_five_points;  ///< At 80% power.
};

/// One pair for each question. A `fraction` lies between 0 and 1.
PairedChange change_of(std::span<const Pair> questions, bool fraction = false);

/// The two-sided chance of a sum so far from 0 if each difference were as likely to have the other
/// sign. Exact for up to 32 differences that are not 0; beyond that, from seeded random flips.
double sign_flip_p(std::span<const double> differences);

/// Holm's adjusted p-values, in the same order.
std::vector<double> holm(std::span<const double> p_values);

}  // namespace sounding
