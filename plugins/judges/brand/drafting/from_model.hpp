#pragma once

#include "draft.hpp"
#include "templates.hpp"

#include <sounding/task.hpp>

namespace sounding::brand {

/// Adds those of a model's questions, aliases and dimensions that pass the checks. Gives how many
/// of its questions were `{added, dropped}`. Throws a Failure if its reply has none to check.
Task<Json> draft_from_model(Call call, const std::string& model, const std::string& place,
                            const Templates& templates, Draft& draft);

}  // namespace sounding::brand
