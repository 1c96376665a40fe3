#pragma once

#include "run/cast.hpp"

namespace sounding {

/// What a run would do, cost and take, for a dry run. What cannot be known is null.
Json estimate(const Experiment& experiment, const Cast& cast);

}  // namespace sounding
