// Plugins' commands, described as tools.
#pragma once

#include <sounding/json.hpp>

#include <vector>

namespace sounding::mcp {

struct CommandTool {
  Json tool;     ///< As `tools/list` gives it.
  Json command;  ///< As `GET plugins` does.
  bool is_offered = false;
};

/// `words` is tools.yaml, whose tools keep their names. A command with a dialogue needs a person,
/// and is no tool.
std::vector<CommandTool> command_tools(const Json& plugins, const Json& words, bool only_reads);

}  // namespace sounding::mcp
