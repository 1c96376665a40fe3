// `sounding brand trial`, which asks an experiment's questions on a small scale.
#pragma once

#include <sounding/about.hpp>

namespace sounding::brand {

Command trial_command();

Json answer_trial(const Call& call, const Json& request);

}  // namespace sounding::brand
