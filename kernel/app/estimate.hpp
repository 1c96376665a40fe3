#pragma once

#include "scheduling/plugin_set.hpp"

#include <map>

namespace sounding {

/// By judge. Nothing where they are unknown.
using JudgeCalls = std::map<std::string, std::optional<std::int64_t>>;

/// What a run would do, cost and take, for a dry run. What cannot be known is null. Only a
/// rejudging knows its `judge_calls`.
Json estimate(const Experiment& experiment, const PluginSet& plugins,
              const JudgeCalls* judge_calls = nullptr);

/// The plan of doing what each of these plans does, one after the other.
Json sum_of_plans(const Experiment& experiment, const std::vector<Json>& plans);

}  // namespace sounding
