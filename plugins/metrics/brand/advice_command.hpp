// `sounding brand advice`, which says what a run suggests for its experiment.
#pragma once

#include "rivals_command.hpp"

namespace sounding::brand {

Command advice_command();

Json answer_advice(const Call& call, const Json& request, const StudyMaker& make_study);

}  // namespace sounding::brand
