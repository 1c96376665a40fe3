#pragma once

#include "scheduling/plugin_set.hpp"
#include "workspace/workspace.hpp"

#include <limits>
#include <optional>

namespace sounding {

/// How many calls a judge would have to pay for to judge a collection, given what is cached. It
/// stops counting at `enough`, and sends nothing. Unknown for a judge that uses a service of its
/// own.
std::optional<std::int64_t> calls_needed(
    Workspace& workspace, const Run& collection, const Instance& judge, const Instances& models,
    std::int64_t enough = std::numeric_limits<std::int64_t>::max());

}  // namespace sounding
