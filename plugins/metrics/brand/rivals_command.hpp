// `sounding brand rivals`, which lists the brands of a run and tracks them.
#pragma once

#include "study.hpp"

#include <sounding/about.hpp>

#include <functional>

namespace sounding::brand {

/// What the metric would measure, given its parameters and its context.
using StudyMaker = std::function<Study(const Json& params, const Json& context)>;

Command rivals_command();

Json answer_rivals(const Call& call, const Json& request, const StudyMaker& make_study);

}  // namespace sounding::brand
