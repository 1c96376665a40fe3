#include "app/logins.hpp"

#include "base/translation.hpp"
#include "config/steps.hpp"
#include "host/platform_evidence.hpp"
#include "host/services.hpp"

#include <sounding/message_json.hpp>

namespace sounding {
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
    if (preset.plugin->uses_login && !preset.is_defaults())
      entries.push_back(Node::scalar(preset.name, {}));
  }
  return entries;
}

/// A plugin need not tell the `state`.
Health health_in(const Json& result) {
  const Health usual = result.value("ready", false) ? Health::logged_in : Health::needs_login;
  return from_name<Health>(result.value("state", "")).value_or(usual);
}

Json result_of(Commander& commander, const Plugin& plugin, const Instance* instance,
               const Json& request) {
  EvidenceLog evidence(
      &commander.workspace.shared_state(),
      Services::profiles_in(commander.workspace.root(), commander.surroundings.browser));
  const std::string profile =
      instance != nullptr ? profile_of(*instance) : request.value("name", "");
  // What it has seen before it waits for a person holds even if it is then stopped.
  const auto listener = commander.on_said;
  const Loop::Guard restore([&] { commander.on_said = listener; });
  commander.on_said = [&](const Json& said) {
    if (said.contains("state")) evidence.note_login(profile, health_in(said), read_message(said));
    if (listener) listener(said);
  };

  Json result = {{"name", request["name"]}, {"ready", false}, {"message", ""}};
  Message message;
  std::optional<Health> health;
  try {
    const Commander::Result given = commander.give(plugin, instance, request);
    result.update(given.json);
    message = given.message;
    if (!result.value("unknown", false)) health = health_in(result);
  } catch (const Failure& failure) {
    message = failure.message;
    health = health_after(failure, true);
  }
  // A check that cannot tell leaves what a run has seen.
  if (health == Health::unchecked && request.value("check", false)) health.reset();
  if (health) evidence.note_login(profile, *health, message);
  result.erase("state");
  result["message"] = translate(message, commander.reader);
  result["coded_message"] = write_message(message);
  return result;
}

bool names_a_platform(const std::string& name, const Node* defined, const Catalog& catalog) {
  return name == "all" || catalog.find_preset(PluginKind::platform, name) != nullptr ||
         (defined != nullptr && std::ranges::count(defined->children, name, label_of) > 0);
}

}  // namespace

void log_in(Commander& commander, const std::string& name, Json request,
            const std::function<void(const Json& result)>& report) {
  const Catalog& catalog = commander.catalog;
  const Node* defined = commander.config.find("platforms");
  request.update({{"command", "init-profile"},
                  {"name", name},
                  {"controller", !commander.surroundings.controller.is_null()}});
  for (const Plugin& plugin : catalog.plugins()) {
    if (plugin.kind != PluginKind::source || !plugin.uses_login ||
        names_a_platform(name, defined, catalog))
      continue;
    const Json result = result_of(commander, plugin, nullptr, request);
    if (!result.value("unknown", false)) return report(result);
  }

  const bool all = name == "all";
  for (const Node& entry : entries_for(name, defined, catalog)) {
    const Step step =
        StepResolver(catalog, commander.workspace.root()).resolve_one(entry, PluginKind::platform);
    const Plugin& plugin = catalog.require(PluginKind::platform, step.type);
    if (!plugin.uses_login && !all)
      throw InputError(Message("app.no_profile", "'{}' has no browser profile", step.id));
    if (!plugin.uses_login) continue;
    const Instance platform(plugin, step, {{"role", "platform"}, {"mode", "quick"}});
    if (all && defined == nullptr && !platform.traits.in_all) continue;
    request["name"] = step.id;
    report(result_of(commander, plugin, &platform, request));
  }
}

}  // namespace sounding
