// Saves an experiment that a command has drafted.
#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

#include <functional>

namespace sounding {

/// `save` is `{name, experiment}`. It becomes a new file in experiments/, with a number after a
/// name that is taken, once `resolve` has accepted it. Gives the file.
std::filesystem::path save_new_experiment(Workspace& workspace, const Catalog& catalog,
                                          const Json& save,
                                          const std::function<Experiment(const Node&)>& resolve);

}  // namespace sounding
