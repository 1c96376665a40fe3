// Do two groups of answers differ in a ratio of sums, or in how it moved?
#pragma once

#include "stats/paired.hpp"

#include <optional>
#include <string>
#include <vector>

namespace sounding {

/// One figure's sums in one group, by question.
struct QuestionSums {
  /// Questions must come in ascending order, and may come again.
  Pair& at(std::size_t question);

  std::string name;
  bool is_change = true;  ///< Otherwise the pairs have only `after`.
  std::vector<std::size_t> questions;
  std::vector<Pair> pairs;
};

struct Contrast {
  double first = 0;  ///< Each group's value, over the questions that were compared.
  double second = 0;
  std::size_t questions = 0;         ///< Of the group that has fewer.
  std::optional<Interval> interval;  ///< Of the second less the first.
  double p_value = 1;
  bool is_of_some = false;  ///< Questions with a value were left out.
};

/// By the t test alone, which is quick. Groups that mostly share their questions are compared on
/// those, paired. Nothing where a group has no value.
std::optional<Contrast> rough_contrast(const QuestionSums& first, const QuestionSums& second);

/// The same, but with few questions, which a t test trusts too much, the p-value is at least that
/// of a test by random reassignment.
std::optional<Contrast> contrast_of(const QuestionSums& first, const QuestionSums& second);

}  // namespace sounding
