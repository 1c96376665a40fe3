// The reporters that can write a client's copy: those with a parameter `audience`.
#pragma once

#include "host/instance.hpp"
#include "workspace/workspace.hpp"

namespace sounding {

/// One that sends messages is not among them.
std::vector<const Plugin*> client_reporters(const Catalog& catalog);

/// Such a reporter, set up for a client's copy.
struct ClientReporter {
  /// It has the parameters that the experiment gives it, and over them those of `standard` that its
  /// schema has. A null takes one away. Throws InputError if it refuses them.
  ClientReporter(Workspace& workspace, const Catalog& catalog, const Plugin& plugin,
                 const Experiment& experiment = {}, const Json& standard = Json::object(),
                 const std::vector<JudgeDescription>& judges = {});

  Step step;
  Instance instance;
};

}  // namespace sounding
