#include "workbench/auth/reading_commands.hpp"

namespace sounding::workbench {

bool makes_it_act(const Json& rule) {
  return rule.value("x-acts", Json()) == true || rule.value("format", Json()) == "model";
}

void require_reading(const Command& command, const Json& arguments) {
  if (!command.only_reads) throw needs_allow_runs(command.name);
  for (const auto& [name, rule] : command.arguments["properties"].items()) {
    const bool is_given = !arguments.value(name, Json()).is_null();
    const Json usual = rule.value("default", Json());
    const bool is_on_anyway = !usual.empty() && usual != false && usual != "";
    if (makes_it_act(rule) && (is_given || is_on_anyway)) throw needs_allow_runs(name);
  }
}

Refusal needs_allow_runs(const std::string& name) {
  return {403, "forbidden",
          Message("workbench.needs_allow_runs",
                  "'{}' can change things or cost money, and this server only reads. Its owner can "
                  "start it with --allow-runs.",
                  name)};
}

}  // namespace sounding::workbench
