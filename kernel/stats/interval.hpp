// 95% intervals for ratios of sums. docs/reference/statistics.md has the method and its coverage.
#pragma once

#include <sounding/abi.h>
#include <sounding/groups.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace sounding {

/// Sums over records, enough for their ratio and its spread.
struct Moments {
  void add(sounding_ratio record);
  void add(const Moments& other);

  sounding_ratio sum{};
  double numerator_squares = 0;
  double products = 0;
  double denominator_squares = 0;
  std::int64_t records = 0;  ///< With a denominator.
  bool binary = true;        ///< Each was 0 or 1, over 1.
};

/// With fewer, an interval speaks only of the questions that were asked.
constexpr std::size_t enough_questions = 5;

/// Whether an interval is so wide, for a mean this far above its minimum, that most of it lies
/// where no mean can.
bool says_too_little(Interval interval, double above_minimum);

/// The two-sided 95% point of Student's t.
double t_95(double degrees_of_freedom);

/// The two-sided chance of a t so far from 0.
double t_p_value(double t, double degrees_of_freedom);

Interval wilson(double rate, double sample_size);

/// Clustered by question. A `fraction` lies between 0 and 1. Nothing where the spread is unknown,
/// as it is for a mean whose values all agree.
std::optional<Interval> interval_of(std::span<const Moments> questions, bool fraction);

/// The sums, in which each question counts by its weight.
sounding_ratio weighted_sum(std::span<const Moments> questions, std::span<const double> weights);

/// The interval of their ratio. A question of weight 0 has no part in it.
std::optional<Interval> interval_of(std::span<const Moments> questions,
                                    std::span<const double> weights, bool fraction);

}  // namespace sounding
