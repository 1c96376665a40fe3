// `sounding citations searches`, which offers the assistants' searches as new questions.
#pragma once

#include <sounding/call.hpp>
#include <sounding/manifest.hpp>

namespace sounding::citing {

Command searches_command();

Json answer_searches(Call call, const Json& request);

}  // namespace sounding::citing
