#include "stats/weighted.hpp"

#include "stats/interval.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace sounding {

bool are_alike(std::span<const double> weights) {
  return std::ranges::adjacent_find(weights, std::not_equal_to()) == weights.end();
}

double effective_count(std::span<const double> weights) {
  const double squares = std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
  return squares == 0 ? 0 : std::pow(std::reduce(weights.begin(), weights.end()), 2) / squares;
}

double Uncertainty::margin() const { return t_95(freedom) * std::sqrt(variance); }

Uncertainty uncertainty_of(std::span<const double> parts, std::span<const double> sizes) {
  const auto count = static_cast<double>(parts.size());
  const double effective = effective_count(sizes);
  const double whole = std::reduce(sizes.begin(), sizes.end());
  double part_squares = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const double deviation = parts[at] * whole / sizes[at];
    part_squares += parts[at] * parts[at];
    sum += deviation;
    squares += deviation * deviation;
  }
  // A heavy question draws the estimate to itself, and so hides its own error. The light ones show
  // how far questions differ, unless the heavy ones differ more. So the wider of the two is taken.
  const Uncertainty of_the_heavy{part_squares * effective / std::max(effective - 1, 1e-9),
                                 std::max(1.0, std::round(effective - 1))};
  const Uncertainty of_all{std::max(0.0, squares - sum * sum / count) / (count - 1) / effective,
                           count - 1};
  return of_the_heavy.margin() > of_all.margin() ? of_the_heavy : of_all;
}

}  // namespace sounding
