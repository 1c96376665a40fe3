#pragma once

#include "run/instance.hpp"
#include "run/workspace.hpp"

namespace sounding {

bool takes_commands(const Plugin& plugin);

/// Gives a platform a command, and returns its result or throws its Failure. It may ask the
/// experiment's `controller`; what that costs becomes a run of its own, with a costs.json.
Json give_command(const Instance& platform, Json request, const Experiment& experiment,
                  Workspace& workspace, const Catalog& catalog);

}  // namespace sounding
