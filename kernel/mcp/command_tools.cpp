#include "mcp/command_tools.hpp"

#include "mcp/json_parts.hpp"
#include "workbench/auth/reading_commands.hpp"

#include <sounding/digest.hpp>

#include <algorithm>
#include <set>

namespace sounding::mcp {
namespace {

/// Models take only short names of ASCII letters, digits, - and _.
std::string tool_name_for(const std::string& command, std::set<std::string>& taken) {
  constexpr std::size_t longest = 40;
  std::string name;
  for (const unsigned char letter : command.substr(0, longest)) {
    if (letter == ' ') name += '_';
    if ((letter < 0x80 && std::isalnum(letter) != 0) || letter == '-' || letter == '_')
      name += static_cast<char>(letter);
  }
  if (name.size() != command.size() || taken.contains(name))
    name += '_' + sha256(command).substr(0, 8);
  taken.insert(name);
  return name;
}

/// Plain JSON Schema, since some clients refuse keywords and formats that they do not know.
Json plain_rule(const Json& rule, const Json& formats) {
  if (!rule.is_object()) return rule;
  Json plain = picked(rule, {"type", "description", "enum", "default", "minimum", "maximum",
                             "minLength", "minItems", "required"});
  if (const std::string hint = text_in(formats, text_in(rule, "format")); !hint.empty())
    plain["description"] = text_in(rule, "description") + ' ' + hint;
  for (const char* inner : {"items", "additionalProperties"}) {
    if (rule.contains(inner)) plain[inner] = plain_rule(rule[inner], formats);
  }
  if (rule.contains("properties")) plain["properties"] = Json::object();
  for (const auto& [name, inner] : member_of(rule, "properties").items())
    plain["properties"][name] = plain_rule(inner, formats);
  return plain;
}

CommandTool tool_for(const Json& command, std::string name, const Json& words, bool only_reads) {
  const Json& rules = command.at("arguments").at("properties");
  Json schema = plain_rule(command["arguments"], words.at("formats"));
  bool acts = !command.value("only_reads", false);
  for (const auto& [argument, rule] : rules.items()) {
    const bool is_acting = workbench::makes_it_act(rule);
    const Json& required = member_of(command["arguments"], "required");
    const bool is_required =
        std::find(required.begin(), required.end(), Json(argument)) != required.end();
    if (is_acting && (!only_reads || is_required)) acts = true;
    if ((is_acting && only_reads) || text_in(rule, "format") == "secret-variable")
      schema["properties"].erase(argument);
  }
  if (acts && text_in(member_of(rules, "run"), "format") == "run" && !rules.contains("confirmed"))
    schema["properties"]["confirmed"] = words.at("confirmed");
  return {.tool = {{"name", std::move(name)},
                   {"title", command.at("title")},
                   {"description", command.at("summary")},
                   {"inputSchema", std::move(schema)},
                   {"annotations", words.at("annotations").at(acts ? "acts" : "reads")}},
          .command = command,
          .is_offered = !(acts && only_reads)};
}

}  // namespace

std::vector<CommandTool> command_tools(const Json& plugins, const Json& words, bool only_reads) {
  std::set<std::string> taken;
  for (const char* list : {"reading", "running"}) {
    for (const Json& tool : words.at(list)) taken.insert(text_in(tool, "name"));
  }
  std::vector<CommandTool> tools;
  for (const Json& plugin : plugins) {
    for (const Json& command : plugin.at("commands")) {
      // With an experiment of its own, an agent would set its own prices and budget.
      const bool takes_experiment =
          command.at("arguments").at("properties").contains("experiment") &&
          text_in(command["arguments"]["properties"]["experiment"], "format") == "document";
      if (takes_experiment || command.value("has_dialogue", false)) continue;
      tools.push_back(
          tool_for(command, tool_name_for(text_in(command, "name"), taken), words, only_reads));
    }
  }
  return tools;
}

}  // namespace sounding::mcp
