// What a plugin says of itself before it is used. docs/plugins/reference.md describes the members.
#pragma once

#include <sounding/members.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sounding {

enum class PluginKind : std::uint8_t { platform, source, judge, metric, reporter };

constexpr auto enum_names(PluginKind /*kind*/) {
  return std::array{"platform", "source", "judge", "metric", "reporter"};
}

/// One of a plugin's commands, such as "path add".
struct Command {
  std::string name;
  std::string summary;
  Json arguments;  ///< Their schema, as from schema_of<Struct>().
  bool has_dialogue = false;
  bool terminal_only = false;
  Json others;
  bool only_reads = false;  ///< It changes nothing, sends nothing and costs nothing.

  /// Whether it has the argument `run`, which names a run.
  bool takes_a_run() const {
    const Json::json_pointer format("/properties/run/format");
    return arguments.contains(format) && arguments[format] == "run";
  }

  static void members(auto& self, auto& member) {
    member("name", self.name);
    member("summary", self.summary);
    member("arguments", self.arguments);
    member("has_dialogue", self.has_dialogue);
    member("terminal_only", self.terminal_only);
    member("only_reads", self.only_reads, Written::unless_empty);
  }
};

/// Screens, forms and verdict views for the workbench, which sounding_add_plugin(PAGES) ships.
struct Pages {
  /// Other plugins, as KIND/NAME, without which they are left out.
  std::vector<std::string> needs;

  static void members(auto& self, auto& member) { member("needs", self.needs); }
};

/// The part of a manifest that a plugin's class gives.
struct About {
  std::string name;
  std::string version;
  std::string summary;
  std::vector<std::string> also_known_as;
  std::string gives;
  std::string reads;
  std::vector<std::string> match;
  bool is_default = false;
  bool judge_is_optional = false;
  bool sends = false;
  bool uses_login = false;
  Json limits;
  std::vector<Command> commands;
  Json verdict;  ///< A judge's: the JSON Schema of its results.
  std::optional<Pages> pages;
};

/// With what follows from the class itself.
struct Manifest : About {
  PluginKind kind = PluginKind::platform;
  bool follows = false;
  Json params;  ///< Their schema.

  static void members(auto& self, auto& member) {
    member("kind", self.kind);
    member("name", self.name);
    member("version", self.version);
    member("summary", self.summary);
    member("also_known_as", self.also_known_as);
    member("gives", self.gives);
    member("reads", self.reads);
    member("match", self.match);
    member("is_default", self.is_default);
    member("judge_is_optional", self.judge_is_optional);
    member("sends", self.sends);
    member("uses_login", self.uses_login);
    member("follows", self.follows);
    member("limits", self.limits, Written::unless_empty);
    member("verdict", self.verdict, Written::unless_empty);
    member("pages", self.pages, Written::unless_empty);
    member("commands", self.commands, Written::unless_empty);
    member("params", self.params, Written::unless_empty);
  }
};

}  // namespace sounding
