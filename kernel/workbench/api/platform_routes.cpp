#include "workbench/api/platform_routes.hpp"

#include "app/doctor.hpp"
#include "base/json_values.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "config/resolve.hpp"
#include "config/stored_keys.hpp"
#include "host/platform_evidence.hpp"
#include "host/services.hpp"
#include "loader/manifest_words.hpp"
#include "workbench/api/documents.hpp"

namespace sounding::workbench {
namespace {

Json context_of(const TrustedConfig::Use& use) {
  return {{"role", use.list == "models" ? "model" : "platform"}, {"mode", "quick"}};
}

Json key_variables(const TrustedConfig::Use& use) {
  Json keys = Json::array();
  for (const auto& [name, rule] : use.plugin->params["properties"].items()) {
    if (rule.value("format", "") != "secret-variable" || !use.step.params.contains(name)) continue;
    const std::string variable = use.step.params[name];
    keys.push_back({{"variable", variable}, {"is_set", !key_in(variable).empty()}});
  }
  return keys;
}

EvidenceLog evidence_for(const Exchange& exchange) {
  const ServerOptions& setup = exchange.setup;
  return {&exchange.workspace.shared_state(),
          Services::profiles_in(setup.root, resolve_surroundings(setup.config).browser)};
}

Json describe_evidence(const PlatformEvidence& evidence, const Reader& reader) {
  return {{"state", name_of(evidence.state)},
          {"needs_person", evidence.needs_person()},
          {"at", evidence.at_ms == 0 ? Json() : Json(iso_time(evidence.at_ms))},
          {"message", translate(evidence.message, reader)}};
}

/// `finding` is as far as describe_platform() has come.
PlatformEvidence evidence_of(const TrustedConfig::Use& use, const Json& finding,
                             const EvidenceLog& kept) {
  if (finding["ready"] == true)
    return kept.latest_of(Instance(*use.plugin, use.step, context_of(use)));
  const bool lacks_key =
      std::ranges::any_of(finding["keys"], [](const Json& key) { return key["is_set"] == false; });
  return {lacks_key ? Health::needs_key : Health::blocked, finding.value("reason", "")};
}

Json describe_platform(const ChildExchange& exchange, const TrustedConfig::Use& use, Json finding,
                       const EvidenceLog& kept) {
  const Catalog& catalog = exchange.setup.catalog;
  const Preset* preset = catalog.find_preset(PluginKind::platform, use.step.id);
  Json entry;
  try {
    if (const auto crash = exchange.earlier_crash(*use.plugin, use.step.id))
      throw InputError(*crash);
    // The plugin refuses a key that was written into the entry, so that none is shown.
    const Instance checked(*use.plugin, use.step, context_of(use), nullptr,
                           Instance::Keys::elsewhere);
    entry = document_of_entry(use.entry, PluginKind::platform, catalog);
  } catch (const InputError& error) {
    finding.update({{"ready", false}, {"reason", words_for(error, exchange.reader)}});
  }
  finding.erase("called");
  finding.update({{"type", use.step.type},
                  {"summary", preset != nullptr ? summary_of(*preset, exchange.reader) : ""},
                  {"is_sampled", !use.file.empty() || preset == nullptr || preset->is_sampled},
                  {"file", text_or_null(use.file)},
                  {"entry", entry},
                  {"model", use.step.params.value("model", Json())},
                  {"has_price", use.step.price.has_value()},
                  {"keys", key_variables(use)},
                  {"uses_login", use.plugin->uses_login},
                  {"login", nullptr}});
  const Json evidence = describe_evidence(evidence_of(use, finding, kept), exchange.reader);
  finding["evidence"] = evidence;
  if (use.plugin->uses_login && !evidence["at"].is_null()) {
    finding["login"] = {{"name", use.step.id},
                        {"ready", evidence["state"] == name_of(Health::logged_in)},
                        {"message", evidence["message"]},
                        {"checked_at", evidence["at"]}};
  }
  return finding;
}

}  // namespace

Json describe_platforms(const ChildExchange& exchange) {
  const ServerOptions& setup = exchange.setup;
  const TrustedConfig trusted(setup);
  exchange.outlast_crashes();  // One plugin must not hide all the others' platforms.
  const auto has_crashed = [&](const TrustedConfig::Use* use) {
    return exchange.earlier_crash(*use->plugin, use->step.id).has_value();
  };
  const std::vector<const TrustedConfig::Use*> uses = trusted.platforms();
  std::vector<PlatformEntry> platforms;
  for (const TrustedConfig::Use* use : uses) {
    if (!has_crashed(use)) platforms.push_back({use->entry, context_of(*use)});
  }
  Json examined = examine(platforms, setup.catalog, setup.root, Json(), false, exchange.reader);
  const EvidenceLog kept = evidence_for(exchange);
  Json findings = Json::array();
  std::size_t next = 0;
  for (const TrustedConfig::Use* use : uses) {
    Json finding = has_crashed(use) ? Json{{"name", use->step.id}} : examined[next++];
    findings.push_back(describe_platform(exchange, *use, std::move(finding), kept));
  }
  return findings;
}

Response list_platforms(const ChildExchange& exchange) {
  return reply(describe_platforms(exchange));
}

Response test_platform(const ChildExchange& exchange) {
  const std::string name = exchange.body(R"({"name": {"type": "string"}})", {"name"})["name"];
  const ServerOptions& setup = exchange.setup;
  const TrustedConfig trusted(setup);
  for (const TrustedConfig::Use* use : trusted.platforms()) {
    if (use->step.id != name || use->plugin->uses_login) continue;
    // As a judge's model, it is asked for one word and does not search.
    const PlatformEntry small{
        use->entry, {{"role", "model"}, {"mode", "quick"}}, std::chrono::seconds(45)};
    const Json finding =
        examine({small}, setup.catalog, setup.root, Json(), true, exchange.reader).at(0);
    const Json answer = finding.value("checks", Json::object()).value("answer", Json::object());
    return reply({{"passed", answer.value("status", "failed") != "failed"},
                  {"message", answer.value("detail", finding["reason"])}});
  }
  throw not_found("such API platform");
}

void check_login_name(const std::string& name) {
  if (name == "all" || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos)
    throw Refusal(
        403, "forbidden",
        Message("workbench.not_a_name", "'name' is that of one platform or site, not a folder"));
}

Response show_login(const Exchange& exchange) {
  check_login_name(exchange.parts[0]);
  return reply(describe_evidence(evidence_for(exchange).latest_of_profile(exchange.parts[0]),
                                 exchange.reader));
}

}  // namespace sounding::workbench
