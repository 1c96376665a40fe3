// Which of plugins' commands a program may give that is only allowed to read.
#pragma once

#include "workbench/http/messages.hpp"

#include <sounding/manifest.hpp>

namespace sounding::workbench {

/// Whether an argument with this rule makes a command that `only_reads` do more. A model costs.
bool makes_it_act(const Json& rule);

/// Throws a Refusal unless the command only reads when it is given these arguments.
void require_reading(const Command& command, const Json& arguments);

/// `name` is that of a command, an argument or a tool.
Refusal needs_allow_runs(const std::string& name);

}  // namespace sounding::workbench
