#include "team/worker_policy.hpp"

#include "base/log.hpp"
#include "config/resolve.hpp"
#include "config/steps.hpp"

#include <sounding/digest.hpp>

#include <fstream>

namespace sounding {
namespace fs = std::filesystem;
namespace {

std::string address_in(const Step& step, const Json& rule) {
  const std::string address = step.params.value(rule.value("x-sent-to", ""), "");
  return address.substr(0, address.find_last_not_of('/') + 1);
}

/// A site is told by what its plugin requires, and an API by where its keys would go.
bool is_same_place(const Plugin& plugin, const Step& own, const Step& offered) {
  bool same = own.type == offered.type;
  for (const auto& [name, rule] : plugin.params["properties"].items())
    same = same && address_in(own, rule) == address_in(offered, rule);
  for (const std::string name :
       plugin.uses_login ? plugin.params.value("required", Json::array()) : Json::array()) {
    same = same && own.params.value(name, Json()) == offered.params.value(name, Json());
  }
  return same;
}

fs::path voucher_of(const Workspace& workspace, const Experiment& experiment) {
  Json config = experiment.to_json();
  config.erase("budget");
  return workspace.root() / ".sounding/vouched" / sha256(dump(config));
}

bool is_vouched_for(const Workspace& workspace, const Experiment& experiment) {
  return !workspace.is_shared() || fs::exists(voucher_of(workspace, experiment));
}

}  // namespace

WorkerPolicy::WorkerPolicy(const Catalog& catalog, const fs::path& workspace, const Node& config,
                           std::vector<std::string> names)
    : names_(std::move(names)) {
  const StepResolver steps(catalog, workspace);
  for (const auto& [key, kind] : {std::pair("platforms", PluginKind::platform),
                                  {"models", PluginKind::platform},
                                  {"judges", PluginKind::judge},
                                  {"reporters", PluginKind::reporter}}) {
    for (Step& step : steps.resolve(config.find(key), kind))
      own_.emplace_back(kind, std::move(step));
  }
  const auto add_if_whole = [&](const Node& entry, PluginKind kind) {
    try {
      own_.emplace_back(kind, steps.resolve_one(entry, kind));
    } catch (const InputError& error) {
      log::debug("{} is not whole here: {}", label_of(entry), error.what());
    }
  };
  for (const Preset& preset : catalog.presets())
    add_if_whole(Node::scalar(preset.name, {}), PluginKind::platform);
  if (config.find("sources") == nullptr) return;
  for (const Node& entry : config.find("sources")->children) {
    sources_.push_back(label_of(entry));
    add_if_whole(entry, PluginKind::source);
  }
}

Step WorkerPolicy::admit(const Plugin& plugin, Step offered) const {
  check_name(plugin, offered);
  if (plugin.kind == PluginKind::platform && plugin.uses_login) use_own_site(plugin, offered);
  for (const auto& [name, rule] : plugin.params["properties"].items()) {
    const std::string format = rule.value("format", "");
    if (offered.params.contains(name) && (format == "path" || format == "secret-variable"))
      check_param(plugin, offered, name);
  }
  return offered;
}

void WorkerPolicy::check_name(const Plugin& plugin, const Step& offered) const {
  const bool is_named = std::ranges::count(names_, offered.id) > 0;
  if (!names_.empty() && !is_named)
    throw InputError(Message("team.not_chosen", "it is not among this worker's --platform names"));
  const auto own = std::ranges::find_if(own_, [&](const auto& each) {
    return each.first == PluginKind::platform && each.second.id == offered.id;
  });
  if (is_named && own != own_.end() &&
      (plugin.kind != PluginKind::platform || !is_same_place(plugin, own->second, offered))) {
    throw InputError(
        Message("team.other_service", "on this machine that name means another service"));
  }
  if (plugin.kind == PluginKind::source && plugin.uses_login && !is_named &&
      std::ranges::count(sources_, offered.id) == 0) {
    throw InputError(Message(
        "team.browser_not_allowed",
        "it drives the browser, and neither --platform nor this machine's config names it"));
  }
}

void WorkerPolicy::use_own_site(const Plugin& plugin, Step& offered) const {
  for (const auto& [kind, own] : own_) {
    if (kind != PluginKind::platform || !is_same_place(plugin, own, offered)) continue;
    offered.params = own.params;
    offered.limits.concurrency = std::min(offered.limits.concurrency, own.limits.concurrency);
    if (const auto pace = own.limits.per_minute)
      offered.limits.per_minute = std::min(*pace, offered.limits.per_minute.value_or(*pace));
    return;
  }
  throw InputError(
      Message("team.unknown_site", "neither this machine's presets nor its config have that site"));
}

void WorkerPolicy::check_param(const Plugin& plugin, const Step& offered,
                               const std::string& param) const {
  const Json& rules = plugin.params["properties"];
  const std::string address = address_in(offered, rules[param]);
  for (const auto& [kind, own] : own_) {
    if (kind != plugin.kind || own.type != offered.type) continue;
    for (const auto& [name, rule] : rules.items()) {
      const bool names_it = rule.value("format", "") == rules[param].value("format", "") &&
                            own.params.value(name, Json()) == offered.params[param];
      if (names_it && address_in(own, rule) == address) return;
    }
  }
  const std::string value = offered.params.value(param, "");
  throw InputError(address.empty()
                       ? Message("team.not_named_here",
                                 "neither this machine's presets nor its config name {}", value)
                       : Message("team.not_sent_there",
                                 "neither this machine's presets nor its config send {} to {}",
                                 value, address));
}

void vouch_for(const Workspace& workspace, const Experiment& experiment) {
  const fs::path voucher = voucher_of(workspace, experiment);
  if (!workspace.is_shared() || fs::exists(voucher)) return;
  fs::create_directories(voucher.parent_path());
  const std::ofstream empty(voucher);
}

Json vouched_browser(const Workspace& workspace, const Experiment& experiment) {
  return is_vouched_for(workspace, experiment) ? experiment.browser : Json();
}

Experiment admit_experiment(const Workspace& workspace, const Catalog& catalog, const Node& config,
                            Experiment experiment,
                            const std::function<bool(const Plugin&, const Step&)>& run_here) {
  if (is_vouched_for(workspace, experiment)) return experiment;
  const WorkerPolicy policy(catalog, workspace.root(), config, {});
  experiment.browser = resolve_surroundings(config).browser;
  const auto admit = [&](PluginKind kind, std::vector<Step>& steps, bool collects) {
    for (Step& step : steps) {
      const Plugin* plugin = catalog.find(kind, step.type);
      if (plugin == nullptr || (collects && !run_here(*plugin, step))) continue;
      try {
        step = policy.admit(*plugin, step);
      } catch (const InputError& error) {
        throw InputError(
            Message("team.planned_elsewhere",
                    "this run was planned on another machine, and '{}' cannot run here: {}. Give "
                    "`resume` an experiment that has it, with --config.",
                    step.id, error.message));
      }
    }
  };
  admit(PluginKind::platform, experiment.platforms, true);
  admit(PluginKind::source, experiment.sources, true);
  admit(PluginKind::platform, experiment.models, false);
  admit(PluginKind::judge, experiment.judges, false);
  admit(PluginKind::reporter, experiment.reporters, false);
  return experiment;
}

}  // namespace sounding
