// Whether the groups that a report shows side by side differ, by more than chance would make them.
#pragma once

#include "stats/contrast.hpp"

#include <sounding/traits.hpp>

#include <functional>
#include <string>
#include <vector>

namespace sounding {

/// One way in which a report divides the answers.
struct Division {
  std::string by;  ///< As in a GroupDifference.
  std::string tag;
  std::function<std::vector<QuestionSums>(std::size_t figure)> groups_of;
};

/// Adds one for each of the metric's figures that has a value in two groups.
void add_differences(std::vector<GroupDifference>& differences, const Division& division,
                     const Traits& traits);

}  // namespace sounding
