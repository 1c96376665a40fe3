// How sure an estimate is when its questions count unequally. docs/reference/statistics.md has the
// method and its coverage.
#pragma once

#include <span>

namespace sounding {

bool are_alike(std::span<const double> weights);

/// Kish's: how many questions of equal weight would tell as much.
double effective_count(std::span<const double> weights);

struct Uncertainty {
  /// Half the width of a 95% interval.
  double margin() const;

  double variance = 0;
  double freedom = 1;
};

/// `parts` are what each question adds to the estimate's error, and sum to 0. `sizes` are positive,
/// and say how much of the estimate each makes up. There must be two or more.
Uncertainty uncertainty_of(std::span<const double> parts, std::span<const double> sizes);

}  // namespace sounding
