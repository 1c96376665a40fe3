#include "mcp/toolbox.hpp"

#include "formats/schema.hpp"
#include "loader/library.hpp"
#include "mcp/command_tools.hpp"
#include "mcp/fitting.hpp"
#include "mcp/json_parts.hpp"
#include "workbench/api/documents.hpp"
#include "workbench/api/errors.hpp"
#include "workbench/auth/reading_commands.hpp"

namespace sounding::mcp {
namespace {

using ToolWork = Json (*)(Api&, ToolCall&);

ToolWork work_of(const std::string& name) {
  static const std::map<std::string, ToolWork> all{
      {"list_clients", list_clients}, {"list_experiments", list_experiments},
      {"list_runs", list_runs},       {"get_run", get_run},
      {"get_figures", get_figures},   {"get_table", get_table},
      {"compare_runs", compare_runs}, {"get_evidence", get_evidence},
      {"find_records", find_records}, {"get_record", get_record},
      {"estimate_run", estimate_run}, {"start_run", start_run},
      {"resume_run", resume_run},     {"follow_job", follow_job},
      {"stop_job", stop_job}};
  return all.at(name);
}

const Json* tool_named(const Json& tools, const std::string& name) {
  for (const Json& tool : tools) {
    if (text_in(tool, "name") == name) return &tool;
  }
  return nullptr;
}

Json text_result(std::string text, bool is_error) {
  return {{"content", Json::array({Json{{"type", "text"}, {"text", std::move(text)}}})},
          {"isError", is_error}};
}

}  // namespace

std::string words_for(const std::exception& error) {
  return shortened(workbench::words_for(error, terminal_reader()), 4000);
}

Toolbox::Toolbox(Api& api)
    : api_(api), words_(conform(load_yaml(shipped("mcp/tools.yaml")), Json::object(), {})) {
  for (const char* list : {"reading", "running"}) {
    for (Json& tool : words_.at(list))
      tool.at("inputSchema").update({{"type", "object"}, {"additionalProperties", false}});
  }
}

std::string Toolbox::instructions() const {
  const Json& parts = words_.at("instructions");
  return text_in(parts, "always") + text_in(parts, api_.only_reads() ? "reading" : "running");
}

Json Toolbox::list() const {
  Json tools = words_.at("reading");
  if (!api_.only_reads())
    tools.insert(tools.end(), words_.at("running").begin(), words_.at("running").end());
  for (CommandTool& each :
       command_tools(api_.get("plugins").at("plugins"), words_, api_.only_reads())) {
    if (each.is_offered) tools.push_back(std::move(each.tool));
  }
  return tools;
}

std::optional<Json> Toolbox::call(const std::string& name, ToolCall& call) const {
  try {
    const std::optional<Json> whole = carry_out(name, call);
    if (!whole) return std::nullopt;
    const Json shown = fitted(*whole);
    Json result = text_result(dump(shown), member_of(*whole, "failed") == true);
    result["structuredContent"] = shown;
    return std::optional(std::move(result));
  } catch (const std::exception& error) {
    return std::optional(text_result(words_for(error), true));
  }
}

std::optional<Json> Toolbox::carry_out(const std::string& name, ToolCall& call) const {
  const Json* own = tool_named(words_.at("running"), name);
  if (own != nullptr && api_.only_reads()) throw workbench::needs_allow_runs(name);
  if (own == nullptr) own = tool_named(words_.at("reading"), name);
  if (own != nullptr) return std::optional(carry_out_own(*own, call));
  // The child that has the plugin refuses a command that does more than is allowed.
  for (const CommandTool& each :
       command_tools(api_.get("plugins").at("plugins"), words_, api_.only_reads())) {
    if (text_in(each.tool, "name") != name) continue;
    return std::optional(
        compacted(give_command(api_, call, each.command), terminal_reader().language));
  }
  return std::nullopt;
}

Json Toolbox::carry_out_own(const Json& tool, ToolCall& call) const {
  const std::string name = text_in(tool, "name");
  call.arguments = conform(workbench::node_of(call.arguments), tool.at("inputSchema"), name);
  while (true) {
    Json result = compacted(work_of(name)(api_, call), terminal_reader().language);
    // A shorter page loses nothing, since it says where the next one begins.
    const int limit = call.arguments.value("limit", 1);
    if (limit == 1 || fits(result)) return result;
    call.arguments["limit"] = limit / 2;
  }
}

}  // namespace sounding::mcp
