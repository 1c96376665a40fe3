#pragma once

#include "run/cast.hpp"

namespace sounding {

/// What a run would do, cost and take, for a dry run. What cannot be known is null.
/// `collected` is the number of records that a rejudging has to judge.
Json estimate(const Experiment& experiment, const Cast& cast,
              std::optional<std::int64_t> collected = std::nullopt);

}  // namespace sounding
