#include "stats/contrast.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <random>

namespace sounding {
namespace {

/// With more questions in each group, the t test needs no help.
constexpr std::size_t many_questions = 100;

/// Below this, a spread or a difference is the rounding of equal fractions.
constexpr double rounding = 1e-7;

using Values = std::vector<double>;

/// Enough of some values for their mean and its variance.
struct Totals {
  static Totals of(const Values& values) {
    Totals totals;
    for (const double value : values) totals.add(value);
    return totals;
  }

  void add(double value) { *this = {count + 1, sum + value, squares + value * value}; }
  Totals less(const Totals& part) const {
    return {count - part.count, sum - part.sum, squares - part.squares};
  }

  double mean() const { return sum / count; }
  double variance_of_mean() const {
    return count < 2 ? 0 : std::max(0.0, squares - sum * mean()) / (count - 1) / count;
  }

  double count = 0;
  double sum = 0;
  double squares = 0;
};

/// The pairs of the questions that are in `listed`, or of those that are not.
std::vector<Pair> pairs_where(const QuestionSums& group, const std::vector<std::size_t>& listed,
                              bool is_listed) {
  std::vector<Pair> pairs;
  auto next = listed.begin();
  for (std::size_t at = 0; at < group.pairs.size(); ++at) {
    const bool is_there = next != listed.end() && *next == group.questions[at];
    next += is_there ? 1 : 0;
    if (is_there == is_listed) pairs.push_back(group.pairs[at]);
  }
  return pairs;
}

std::vector<std::size_t> counted_questions(const QuestionSums& group) {
  std::vector<std::size_t> questions;
  for (std::size_t at = 0; at < group.pairs.size(); ++at) {
    if (group.pairs[at].before.denominator + group.pairs[at].after.denominator > 0)
      questions.push_back(group.questions[at]);
  }
  return questions;
}

/// A value for each question, whose mean is the group's ratio or its change. With equal
/// denominators it is the question's own. None where the group has no value.
Values values_of(std::vector<Pair> pairs, bool is_change) {
  std::erase_if(pairs, [](const Pair& pair) {
    return pair.before.denominator + pair.after.denominator == 0;
  });
  Values values(pairs.size());
  const auto add_side = [&](sounding_ratio Pair::* side, double sign) {
    Moments all;
    for (const Pair& pair : pairs) all.add(pair.*side);
    if (all.records == 0) return false;
    const double ratio = all.sum.numerator / all.sum.denominator;
    const double weight = static_cast<double>(pairs.size()) / all.sum.denominator;
    for (std::size_t at = 0; at < pairs.size(); ++at) {
      const auto [numerator, denominator] = pairs[at].*side;
      values[at] += sign * (ratio + weight * (numerator - ratio * denominator));
    }
    return true;
  };
  const bool is_known = add_side(&Pair::after, 1) && (!is_change || add_side(&Pair::before, -1));
  return is_known ? values : Values();
}

struct Compared {
  Compared(const QuestionSums& one, const QuestionSums& other) {
    const std::vector<std::size_t> own = counted_questions(one);
    const std::vector<std::size_t> others = counted_questions(other);
    std::vector<std::size_t> shared;
    std::ranges::set_intersection(own, others, std::back_inserter(shared));
    is_paired = 2 * shared.size() > std::min(own.size(), others.size());
    first = values_of(pairs_where(one, shared, is_paired), one.is_change);
    second = values_of(pairs_where(other, shared, is_paired), other.is_change);
    is_of_some = first.size() + second.size() < own.size() + others.size();
  }

  Values differences() const {
    Values each;
    std::ranges::transform(second, first, std::back_inserter(each), std::minus());
    return each;
  }

  bool is_paired = false;
  bool is_of_some = false;
  Values first;
  Values second;
};

/// Student's test where the questions are paired, and otherwise Welch's.
Contrast t_test(const Compared& compared) {
  const Totals first = Totals::of(compared.first);
  const Totals second = Totals::of(compared.second);
  Contrast contrast{first.mean(), second.mean(),
                    std::min(compared.first.size(), compared.second.size())};
  contrast.is_of_some = compared.is_of_some;
  if (contrast.questions < 2) return contrast;
  const double difference = second.mean() - first.mean();
  const double variance = compared.is_paired ? Totals::of(compared.differences()).variance_of_mean()
                                             : first.variance_of_mean() + second.variance_of_mean();
  const double error = std::sqrt(variance);
  if (error <= rounding) {
    contrast.p_value = std::abs(difference) > rounding ? 0 : 1;
    return contrast;
  }
  const auto share_of = [variance](const Totals& group) {
    return std::pow(group.variance_of_mean() / variance, 2) / (group.count - 1);
  };
  const double freedom = compared.is_paired
                             ? first.count - 1
                             : std::floor(1 / (share_of(first) + share_of(second)) + rounding);
  contrast.interval = {difference - t_95(freedom) * error, difference + t_95(freedom) * error};
  contrast.p_value = t_p_value(difference / error, freedom);
  return contrast;
}

/// The chance of groups so far apart, for their spread, if the questions were dealt out at random.
double permutation_p(const Values& fewer, const Values& more) {
  constexpr int draws = 10'000;
  Values all = fewer;
  all.insert(all.end(), more.begin(), more.end());
  const Totals whole = Totals::of(all);
  const auto distance = [&](const Totals& part) {
    const Totals rest = whole.less(part);
    return std::abs(part.mean() - rest.mean()) /
           std::max(rounding, std::sqrt(part.variance_of_mean() + rest.variance_of_mean()));
  };
  const double observed = distance(Totals::of(fewer)) * (1 - rounding);  // So that ties count.
  std::mt19937_64 random(all.size());
  int as_far = 0;
  for (int draw = 0; draw < draws; ++draw) {
    Totals part;
    for (std::size_t at = 0; at < fewer.size(); ++at) {
      std::swap(all[at], all[at + random() % (all.size() - at)]);
      part.add(all[at]);
    }
    as_far += distance(part) >= observed ? 1 : 0;
  }
  return (as_far + 1.0) / (draws + 1.0);
}

}  // namespace

Pair& QuestionSums::at(std::size_t question) {
  if (!questions.empty() && questions.back() == question) return pairs.back();
  questions.push_back(question);
  return pairs.emplace_back();
}

std::optional<Contrast> rough_contrast(const QuestionSums& first, const QuestionSums& second) {
  const Compared compared(first, second);
  if (compared.first.empty() || compared.second.empty()) return std::nullopt;
  return t_test(compared);
}

std::optional<Contrast> contrast_of(const QuestionSums& first, const QuestionSums& second) {
  Compared compared(first, second);
  if (compared.first.empty() || compared.second.empty()) return std::nullopt;
  Contrast contrast = t_test(compared);
  // A larger p-value would change nothing that is said of it.
  if (contrast.p_value >= significance || contrast.questions >= many_questions) return contrast;
  if (compared.first.size() > compared.second.size()) std::swap(compared.first, compared.second);
  contrast.p_value = std::max(contrast.p_value,
                              compared.is_paired ? sign_flip_p(compared.differences())
                                                 : permutation_p(compared.first, compared.second));
  return contrast;
}

}  // namespace sounding
