// The themes on which the leading rival is praised more often than the target, or less.
#pragma once

#include "counts.hpp"

#include <vector>

namespace sounding::reputation {

struct Gap {
  ThemeId theme = 0;
  Estimate leader;
  Estimate target;
  Estimate difference;    ///< The leader's rate less the target's.
  bool is_clear = false;  ///< By a test that allows for the number of themes.

  bool is_behind() const { return difference.value > 0; }
};

struct Gaps {
  const BrandCounts* leader = nullptr;
  const BrandCounts* target = nullptr;
  std::vector<Gap> themes;  ///< The leader's clear leads first, and then by the difference.
};

/// Each brand's rate is among the answers that name it, so being named more often is no lead.
Gaps find_gaps(Call call, const Counts& counts);

}  // namespace sounding::reputation
