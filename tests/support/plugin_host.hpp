#pragma once

#include "check/plugin_host.hpp"
#include "loader/library.hpp"

namespace sounding::testing {

using check::Outcome;
using check::Reply;

struct PluginHost : check::PluginHost {
  using check::PluginHost::PluginHost;

  /// `target` is a bundled plugin's CMake target, such as "judge_rule".
  explicit PluginHost(const std::string& target)
      : check::PluginHost(
            load_library(install_folder() / "../lib/sounding/plugins" / (target + ".so"))) {}
};

}  // namespace sounding::testing
