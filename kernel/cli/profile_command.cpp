#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "config/resolve.hpp"
#include "config/steps.hpp"
#include "run/command.hpp"

namespace sounding::cli {
namespace {

/// The config's entry with the name, else the preset's. For "all", the config's platforms or else
/// the presets, of which only some are meant.
std::vector<Node> entries_for(const std::string& name, const Node* defined,
                              const Catalog& catalog) {
  std::vector<Node> entries = defined != nullptr ? defined->children : std::vector<Node>();
  if (name != "all") {
    std::erase_if(entries, [&](const Node& entry) { return label_of(entry) != name; });
    if (entries.empty()) entries.push_back(Node::scalar(name, {}));
  }
  if (!entries.empty()) return entries;
  for (const Preset& preset : catalog.presets()) {
    if (takes_commands(*preset.plugin) && !preset.is_defaults())
      entries.push_back(Node::scalar(preset.name, {}));
  }
  return entries;
}

}  // namespace

ExitCode init_profile(const Options& options) {
  Workspace workspace(options.workspace);
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  const Node config = options.config.empty() ? Node() : load_experiment(options.config);
  Experiment experiment = resolve_surroundings(config);
  if (!options.api_key_env.empty()) {
    check_variable_name({.key = "--api-key-env", .text = options.api_key_env});
    experiment.controller["api_key_env"] = options.api_key_env;
  }
  const Json request = {{"command", "init-profile"},
                        {"check", options.check},
                        {"force", options.force},
                        {"calibrate", options.calibrate}};

  const Node* defined = config.find("platforms");
  const bool all = options.profile == "all";
  Json results = Json::array();
  bool all_ready = true;
  for (const Node& entry : entries_for(options.profile, defined, catalog)) {
    const Step step = StepResolver(catalog, workspace.root()).resolve_one(entry, "platform");
    const Plugin& plugin = catalog.require("platform", step.type);
    if (!takes_commands(plugin) && !all)
      throw InputError(fmt::format("'{}' has no browser profile", step.id));
    if (!takes_commands(plugin)) continue;
    const Instance platform(plugin, step, {{"role", "platform"}, {"mode", "quick"}});
    if (all && defined == nullptr && !platform.traits.value("in_all", false)) continue;

    Json& result = results.emplace_back(Json{{"name", step.id}, {"ready", false}, {"message", ""}});
    try {
      result.update(give_command(platform, request, experiment, workspace, catalog));
    } catch (const Failure& failure) {
      result["message"] = failure.what();
    }
    all_ready = all_ready && result["ready"] == true;
    if (!options.wants_json()) {
      print_line(fmt::format("{}: {}. {}", step.id, result["ready"] == true ? "ready" : "not ready",
                             result.value("message", "")));
    }
  }
  if (options.wants_json()) print_json(results);
  return all_ready ? complete : failure;
}

}  // namespace sounding::cli
