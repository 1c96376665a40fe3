#include "base/nearest.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "formats/schema.hpp"
#include "loader/catalog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sounding::cli {
namespace {

Json describe(const Plugin& plugin) {
  return {{"id", plugin.id()},
          {"kind", plugin.kind},
          {"name", plugin.name},
          {"version", plugin.version},
          {"summary", plugin.summary},
          {"file", plugin.file.string()},
          {"also_known_as", plugin.also_known_as},
          {"params", plugin.params},
          {"commands", plugin.commands}};
}

Json describe(const Preset& preset) {
  Json json = describe(*preset.plugin);
  json.update({{"id", "platform/" + preset.name},
               {"name", preset.name},
               {"summary", preset.summary},
               {"file", preset.step.origin.file},
               {"preset_of", preset.plugin->name},
               {"settings", conform(preset.step, Json::object(), preset.name)}});
  return json;
}

Json describe_all(const Options& options) {
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  Json all = Json::array();
  for (const Plugin& plugin : catalog.plugins()) all.push_back(describe(plugin));
  for (const Preset& preset : catalog.presets()) {
    if (!preset.is_defaults()) all.push_back(describe(preset));
  }
  return all;
}

void print_parameters(const Json& schema) {
  const Json required = schema.value("required", Json::array());
  std::vector<TextRow> rows;
  for (const auto& [name, rule] : schema["properties"].items()) {
    std::string help = rule.value("description", "");
    if (rule.contains("enum")) help += " One of " + dump(rule["enum"]) + '.';
    std::string fallback = rule.contains("default") ? dump(rule["default"]) : "";
    if (std::count(required.begin(), required.end(), name) > 0) fallback = "required";
    rows.push_back({name, rule.value("type", "any"), fallback, help});
  }
  print_line(rows.empty() ? "\nIt takes no parameters." : "\nParameters:");
  print_table(rows);
}

}  // namespace

ExitCode list_plugins(const Options& options) {
  const Json all = describe_all(options);
  std::vector<TextRow> rows;
  for (const Json& entry : all) {
    rows.push_back({entry["id"],
                    entry.contains("preset_of") ? "preset" : entry.value("version", ""),
                    entry["summary"]});
  }
  std::ranges::sort(rows);
  options.wants_json() ? print_json(all) : print_table(rows);
  return complete;
}

ExitCode show_plugin(const Options& options) {
  std::vector<std::string> ids;
  for (const Json& entry : describe_all(options)) {
    ids.push_back(entry["id"]);
    if (ids.back() != options.plugin) continue;
    if (options.wants_json()) {
      print_json(entry);
      return complete;
    }
    print_line(fmt::format("{} {}\n{}\n{}", options.plugin, entry.value("version", ""),
                           entry.value("summary", ""), entry.value("file", "")));
    const std::vector<std::string> names = entry["also_known_as"];
    if (!names.empty()) print_line(fmt::format("Also known as {}", fmt::join(names, ", ")));
    if (entry.contains("settings")) print_line('\n' + dump(entry["settings"], 2));
    print_parameters(entry["params"]);
    return complete;
  }
  throw InputError(
      fmt::format("there is no plugin '{}'.{}", options.plugin, suggest(options.plugin, ids)));
}

}  // namespace sounding::cli
