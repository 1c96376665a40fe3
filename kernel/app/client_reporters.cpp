#include "app/client_reporters.hpp"

#include "config/steps.hpp"

namespace sounding {
namespace {

bool takes_param(const Plugin& plugin, const std::string& name) {
  return plugin.params.contains("properties") && plugin.params["properties"].contains(name);
}

Step step_for_client(const Catalog& catalog, const Plugin& plugin, const Experiment& experiment,
                     const Json& standard) {
  const auto own = std::ranges::find(experiment.reporters, plugin.name, &Step::type);
  Step step = own != experiment.reporters.end()
                  ? *own
                  : StepResolver(catalog, {})
                        .resolve_one(Node::scalar(plugin.name, {}), PluginKind::reporter);
  step.id = plugin.name;
  step.params["audience"] = "client";
  for (const auto& [name, value] : standard.items()) {
    if (!takes_param(plugin, name)) continue;
    step.params[name] = value;
    if (value.is_null()) step.params.erase(name);
  }
  return step;
}

}  // namespace

std::vector<const Plugin*> client_reporters(const Catalog& catalog) {
  std::vector<const Plugin*> plugins;
  for (const Plugin& plugin : catalog.plugins()) {
    if (plugin.kind == PluginKind::reporter && !plugin.sends && takes_param(plugin, "audience"))
      plugins.push_back(&plugin);
  }
  return plugins;
}

ClientReporter::ClientReporter(Workspace& workspace, const Catalog& catalog, const Plugin& plugin,
                               const Experiment& experiment, const Json& standard,
                               const std::vector<JudgeDescription>& judges)
    : step(step_for_client(catalog, plugin, experiment, standard)),
      instance(plugin, step, Json{{"judges", judges}}, &workspace.shared_state()) {}

}  // namespace sounding
