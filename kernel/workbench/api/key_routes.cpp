// Keys that an admin enters. No route gives one back.
#include "base/log.hpp"
#include "base/os.hpp"
#include "base/text.hpp"
#include "config/stored_keys.hpp"
#include "workbench/api/platform_routes.hpp"
#include "workbench/auth/alert_addresses.hpp"
#include "workbench/auth/pasted_key.hpp"

#include <set>

namespace sounding::workbench {
namespace {

/// How the presets and the owner's files use one variable.
struct KeyUse {
  std::set<std::string> users;
  std::set<std::string> origins;
  bool is_address = false;
  /// For an address: the variable of a secret that goes there, and that only the owner has.
  std::string owners_secret;
};

void add_key_uses(const TrustedConfig::Use& use, std::map<std::string, KeyUse>& keys) {
  const Json& params = use.step.params;
  const Json& rules = use.plugin->params["properties"];
  const auto is_secret = [&](const std::string& name) {
    return params.contains(name) && rules.contains(name) &&
           rules[name].value("format", "") == "secret-variable";
  };
  for (const auto& [name, rule] : rules.items()) {
    if (!is_secret(name)) continue;
    const std::string variable = params[name];
    const std::string place = rule.value("x-sent-to", "");
    KeyUse& key = keys[variable];
    key.users.insert(use.step.id.empty() ? use.step.type : use.step.id);
    if (place == name) {
      key.is_address = true;
    } else if (is_secret(place)) {
      if (!os::variable(variable).empty()) keys[params.value(place, "")].owners_secret = variable;
    } else if (params.contains(place)) {
      key.origins.insert(origin_of(params.value(place, "")));
    }
  }
}

/// With those that are stored and no longer named, so that they can be removed, and one that is
/// `wanted`.
std::map<std::string, KeyUse> key_uses(const ServerOptions& setup, const std::string& wanted = "") {
  std::map<std::string, KeyUse> keys;
  const TrustedConfig trusted(setup);
  for (const TrustedConfig::Use& use : trusted.uses()) add_key_uses(use, keys);
  std::vector<std::string> others = stored_variables();
  if (!wanted.empty()) others.push_back(wanted);
  for (const std::string& variable : others) {
    const bool is_address = is_alert_variable(variable) && !variable.ends_with(alert_secret_ending);
    keys.try_emplace(variable, KeyUse{.is_address = is_address});
  }
  return keys;
}

Json describe_key(const std::string& variable, const KeyUse& use) {
  const bool is_stored = !stored_key(variable).empty();
  const bool is_in_environment = !trimmed(os::variable(variable)).empty();
  return {{"variable", variable},
          {"is_address", use.is_address},
          {"used_by", use.users},
          {"sent_to", use.origins},
          {"entered_at", is_stored ? Json(iso_time(key_stored_ms(variable))) : Json()},
          {"is_in_environment", is_in_environment}};
}

}  // namespace

Response list_keys(const Exchange& exchange) {
  Json keys = Json::array();
  for (const auto& [variable, use] : key_uses(exchange.setup))
    keys.push_back(describe_key(variable, use));
  return reply(keys);
}

Response put_key(const Exchange& exchange) {
  const std::string& variable = exchange.parts[0];
  const KeyUse use = key_uses(exchange.setup, variable)[variable];
  if (use.users.empty() && !is_alert_variable(variable)) {
    throw Refusal(403, "forbidden",
                  Message("workbench.not_a_key",
                          "only a key that a preset or one of the owner's files names can be "
                          "entered here"));
  }
  if (!use.owners_secret.empty()) {
    throw Refusal(403, "forbidden",
                  Message("workbench.address_of_owners_secret",
                          "this address is used with {}, which the machine's owner has set, so "
                          "only the owner can change it",
                          use.owners_secret));
  }
  // Not by a schema, whose messages would quote the key.
  const Json body = parse_json(exchange.request.body, the_body());
  const bool is_text = body.contains("value") && body["value"].is_string();
  const std::string key =
      pasted_key(is_text ? body.value("value", "") : "", variable, use.is_address);
  const auto turn = exchange.workspace.await_turn("keys");
  store_key(variable, key);
  log::info(Message("workbench.key_entered", "{} has entered {}", exchange.user.name, variable));
  return reply(describe_key(variable, use));
}

Response remove_key(const Exchange& exchange) {
  const std::string& variable = exchange.parts[0];
  if (std::ranges::count(stored_variables(), variable) == 0) throw not_found("such key");
  remove_stored_key(variable);
  log::info(Message("workbench.key_removed", "{} has removed {}", exchange.user.name, variable));
  return reply(describe_key(variable, key_uses(exchange.setup)[variable]));
}

}  // namespace sounding::workbench
