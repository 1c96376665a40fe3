#include "stats/contrast.hpp"

#include "stats/weighted.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <numeric>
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

/// The weighted pairs that count, of the questions that are in `listed` or of those that are not.
std::vector<Pair> pairs_where(const QuestionSums& group, const std::vector<std::size_t>& listed,
                              bool is_listed) {
  std::vector<Pair> pairs;
  auto next = listed.begin();
  for (std::size_t at = 0; at < group.pairs.size(); ++at) {
    const bool is_there = next != listed.end() && *next == group.questions[at];
    next += is_there ? 1 : 0;
    const Pair pair = group.pairs[at].weighted();
    if (is_there == is_listed && pair.size() > 0) pairs.push_back(pair);
  }
  return pairs;
}

std::vector<std::size_t> counted_questions(const QuestionSums& group) {
  std::vector<std::size_t> questions;
  for (std::size_t at = 0; at < group.pairs.size(); ++at) {
    if (group.pairs[at].weighted().size() > 0) questions.push_back(group.questions[at]);
  }
  return questions;
}

/// A value for each question, whose mean is the group's ratio or its change. With equal
/// denominators it is the question's own. None where the group has no value.
Values values_of(const std::vector<Pair>& pairs, bool is_change) {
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

bool has_unequal_weights(const std::vector<Pair>& pairs) {
  return std::ranges::adjacent_find(pairs, std::not_equal_to(), &Pair::weight) != pairs.end();
}

/// How much of its group's figure each question makes up.
Values shares_of(const std::vector<Pair>& pairs) {
  Values shares;
  std::ranges::transform(pairs, std::back_inserter(shares), &Pair::size);
  const double whole = std::reduce(shares.begin(), shares.end());
  for (double& share : shares) share /= whole;
  return shares;
}

/// What each question adds to the error of the values' mean.
Values parts_of(Values values) {
  const Totals totals = Totals::of(values);
  for (double& value : values) value = (value - totals.mean()) / totals.count;
  return values;
}

/// Each question's own value, such that their mean by `shares` is that of the values.
Values own_values(const Values& values, const Values& shares) {
  const double mean = Totals::of(values).mean();
  Values own = parts_of(values);
  for (std::size_t at = 0; at < own.size(); ++at) own[at] = mean + own[at] / shares[at];
  return own;
}

Uncertainty uncertainty_of_mean(const Values& values, const Values& shares) {
  if (!shares.empty()) return uncertainty_of(parts_of(values), shares);
  const Totals totals = Totals::of(values);
  return {totals.variance_of_mean(), totals.count - 1};
}

struct Compared {
  Compared(const QuestionSums& one, const QuestionSums& other) {
    const std::vector<std::size_t> own = counted_questions(one);
    const std::vector<std::size_t> others = counted_questions(other);
    std::vector<std::size_t> shared;
    std::ranges::set_intersection(own, others, std::back_inserter(shared));
    is_paired = 2 * shared.size() > std::min(own.size(), others.size());
    const std::vector<Pair> first_pairs = pairs_where(one, shared, is_paired);
    const std::vector<Pair> second_pairs = pairs_where(other, shared, is_paired);
    first = values_of(first_pairs, one.is_change);
    second = values_of(second_pairs, other.is_change);
    is_of_some = first.size() + second.size() < own.size() + others.size();
    if (!has_unequal_weights(first_pairs) && !has_unequal_weights(second_pairs)) return;
    first_shares = shares_of(first_pairs);
    second_shares = shares_of(second_pairs);
  }

  bool is_weighted() const { return !first_shares.empty(); }

  /// Those of the differences.
  Values paired_shares() const {
    Values shares;
    std::ranges::transform(first_shares, second_shares, std::back_inserter(shares),
                           [](double one, double other) { return (one + other) / 2; });
    return shares;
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
  Values first_shares;  ///< Only where questions weigh unequally.
  Values second_shares;
};

Uncertainty uncertainty_of_gap(const Compared& compared) {
  if (compared.is_paired)
    return uncertainty_of_mean(compared.differences(), compared.paired_shares());
  const Uncertainty first = uncertainty_of_mean(compared.first, compared.first_shares);
  const Uncertainty second = uncertainty_of_mean(compared.second, compared.second_shares);
  const double variance = first.variance + second.variance;
  if (variance == 0) return {};
  const auto share_of = [variance](const Uncertainty& group) {
    return std::pow(group.variance / variance, 2) / group.freedom;
  };
  return {variance, std::floor(1 / (share_of(first) + share_of(second)) + rounding)};
}

/// Student's test where the questions are paired, and otherwise Welch's.
Contrast t_test(const Compared& compared) {
  const Totals first = Totals::of(compared.first);
  const Totals second = Totals::of(compared.second);
  Contrast contrast{first.mean(), second.mean(),
                    std::min(compared.first.size(), compared.second.size())};
  contrast.is_of_some = compared.is_of_some;
  if (contrast.questions < 2) return contrast;
  const double difference = second.mean() - first.mean();
  const auto [variance, freedom] = uncertainty_of_gap(compared);
  const double error = std::sqrt(variance);
  if (error <= rounding) {
    contrast.p_value = std::abs(difference) > rounding ? 0 : 1;
    return contrast;
  }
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

/// The same where the values are dealt out to places that keep their shares.
double weighted_permutation_p(const Compared& compared) {
  const Values& first_shares = compared.first_shares;
  const Values& second_shares = compared.second_shares;
  Values all = own_values(compared.first, first_shares);
  std::ranges::copy(own_values(compared.second, second_shares), std::back_inserter(all));
  const auto mean_and_variance = [&](std::size_t from, const Values& shares) {
    Totals totals;
    double mean = 0;
    double squares = 0;
    for (std::size_t at = 0; at < shares.size(); ++at) {
      totals.add(all[from + at]);
      mean += shares[at] * all[from + at];
      squares += shares[at] * shares[at];
    }
    return std::pair(mean, totals.variance_of_mean() * totals.count * squares);
  };
  const auto distance = [&] {
    const auto [first, first_variance] = mean_and_variance(0, first_shares);
    const auto [second, second_variance] = mean_and_variance(first_shares.size(), second_shares);
    return std::abs(second - first) /
           std::max(rounding, std::sqrt(first_variance + second_variance));
  };
  const double observed = distance() * (1 - rounding);
  const std::size_t draws = std::clamp<std::size_t>(2'000'000 / all.size(), 1000, 10'000);
  std::mt19937_64 random(all.size());
  std::size_t as_far = 0;
  for (std::size_t draw = 0; draw < draws; ++draw) {
    for (std::size_t at = 1; at < all.size(); ++at) std::swap(all[at], all[random() % (at + 1)]);
    as_far += distance() >= observed ? 1 : 0;
  }
  return static_cast<double>(as_far + 1) / static_cast<double>(draws + 1);
}

/// By flipping signs, or by dealing the questions out.
double reassigned_p(const Compared& compared) {
  if (compared.is_paired) {
    Values differences = compared.differences();
    if (compared.is_weighted()) {
      const Values shares = compared.paired_shares();
      std::ranges::transform(own_values(differences, shares), shares, differences.begin(),
                             std::multiplies());
    }
    return sign_flip_p(differences);
  }
  if (compared.is_weighted()) return weighted_permutation_p(compared);
  return compared.first.size() > compared.second.size()
             ? permutation_p(compared.second, compared.first)
             : permutation_p(compared.first, compared.second);
}

bool has_many_questions(const Compared& compared) {
  if (!compared.is_weighted())
    return std::min(compared.first.size(), compared.second.size()) >= many_questions;
  return std::min(effective_count(compared.first_shares),
                  effective_count(compared.second_shares)) >= many_questions;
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
  const Compared compared(first, second);
  if (compared.first.empty() || compared.second.empty()) return std::nullopt;
  Contrast contrast = t_test(compared);
  // A larger p-value would change nothing that is said of it.
  if (contrast.p_value >= significance || has_many_questions(compared)) return contrast;
  contrast.p_value = std::max(contrast.p_value, reassigned_p(compared));
  return contrast;
}

}  // namespace sounding
