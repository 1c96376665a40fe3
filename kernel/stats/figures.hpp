#pragma once

#include "stats/sums.hpp"

#include <sounding/metric_result.hpp>

namespace sounding {

/// Sets the result's `total`, `by_platform`, `by_question` and `by_question_type`.
void add_groups(MetricResult& result, const Sums& sums, const std::vector<Figure>& figures);

/// One group for each label.
std::vector<WithPlatforms<Group>> groups_by_label(const Sums& sums,
                                                  const std::vector<Figure>& figures);

/// Says whether the result's platforms and question types differ. It must have its `lead`.
void add_group_differences(MetricResult& result, const Sums& sums, const Traits& traits);

/// The same for the values of a tag, by which `sums` are labelled.
void add_tag_differences(MetricResult& result, const Sums& sums, const Traits& traits,
                         const std::string& tag);

}  // namespace sounding
