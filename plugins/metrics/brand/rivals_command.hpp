// `sounding brand rivals`, which lists the brands of a run and tracks them.
#pragma once

#include "rivals.hpp"

#include <sounding/about.hpp>

#include <functional>

namespace sounding::brand {

/// What the metric would measure, given its parameters and its context.
using StudyMaker = std::function<Study(const Json& params, const Json& context)>;

/// The brands that each of the run's brand judges found, or only the one with the id `judge`.
std::vector<Rivals> rivals_by_judge(const Call& call, const Json& run, const std::string& judge,
                                    const StudyMaker& make_study);

Command rivals_command();

Json answer_rivals(const Call& call, const Json& request, const StudyMaker& make_study);

}  // namespace sounding::brand
