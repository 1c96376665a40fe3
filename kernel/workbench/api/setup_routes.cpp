// What is needed before a run: plugins, platforms, experiments and uploads.
#include "app/doctor.hpp"
#include "app/estimate.hpp"
#include "app/experiment_file.hpp"
#include "app/runner.hpp"
#include "base/json_values.hpp"
#include "base/os.hpp"
#include "base/text.hpp"
#include "config/dataset.hpp"
#include "config/experiment_schema.hpp"
#include "config/resolve.hpp"
#include "config/steps.hpp"
#include "formats/whole_file.hpp"
#include "scheduling/plugin_set.hpp"
#include "workbench/api/api.hpp"
#include "workbench/api/documents.hpp"
#include "workspace/series.hpp"

#include <sounding/digest.hpp>

#include <fmt/format.h>

#include <set>

namespace sounding::workbench {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t questions_shown = 20;

constexpr const char* experiment_members = R"({
  "name": {"type": "string"}, "file": {"type": "string"}, "yaml": {"type": "string"},
  "document": {"type": "object"}, "replace": {"type": "boolean", "default": false}
})";

/// Two requests must not write one draft.
std::mutex writing;

std::vector<fs::path> saved_files(const ServerOptions& setup) {
  std::set<fs::path> files;
  std::error_code absent;
  for (const auto& entry :
       fs::directory_iterator(setup.root / ServerOptions::saved_folder, absent)) {
    if (entry.path().extension() == ".yaml" && !entry.is_symlink())
      files.insert(entry.path().lexically_relative(setup.root));
  }
  return {files.begin(), files.end()};
}

/// An experiment as it was written, and by whom.
struct Written {
  Node root;
  std::string yaml;
  bool is_owners = false;
};

Written read_file(const ServerOptions& setup, const std::string& name) {
  const bool is_owners = std::ranges::count(owners_files(setup), fs::path(name)) > 0;
  if (!is_owners && std::ranges::count(saved_files(setup), fs::path(name)) == 0)
    throw not_found("such experiment");
  const fs::path file = readable_file(setup, name);
  return {load_experiment(file), read_small_file(file), is_owners};
}

/// What is sent is read as it would be once it is saved.
Written written_in(const ServerOptions& setup, const Json& body) {
  if (body.count("file") + body.count("yaml") + body.count("document") != 1)
    throw InputError("give one of 'file', 'yaml' and 'document'");
  if (body.contains("file")) return read_file(setup, body["file"]);
  std::string yaml = body.contains("yaml") ? body.value("yaml", "") : yaml_of(body["document"]);
  // Its folder must exist, for a path such as ../datasets/a.csv to lead anywhere.
  const fs::path file =
      writable_file(setup, ServerOptions::saved_folder, body.value("name", "experiment") + ".yaml");
  return {with_full_names(parse_yaml(yaml, file.string())), std::move(yaml)};
}

Experiment resolve(const ServerOptions& setup, const Written& written, bool only_analysis) {
  const ExperimentPolicy policy(setup);
  policy.trusted().register_keys();
  if (!written.is_owners)
    return only_analysis ? policy.analysis(written.root) : policy.experiment(written.root);
  const auto resolver = only_analysis ? resolve_analysis : resolve_experiment;
  Experiment experiment = resolver(written.root, setup.catalog, setup.root);
  if (!setup.out.empty()) experiment.out = setup.out;
  return experiment;
}

/// Every check that needs no key. An experiment that lacks only a key can be saved.
void check_plugins(const Exchange& exchange, const Experiment& experiment) {
  const Catalog& catalog = exchange.setup.catalog;
  SharedState& shared_state = exchange.workspace.shared_state();
  for (const auto& [steps, kind] :
       {std::pair(&experiment.platforms, "platform"), std::pair(&experiment.sources, "source")}) {
    for (const Step& step : *steps) {
      make_collector_instance(experiment, catalog.require(kind, step.type), step, shared_state,
                              Instance::Keys::elsewhere);
    }
  }
  for (const Step& step : experiment.models) {
    const Instance model(catalog.require("platform", step.type), step,
                         {{"role", "model"}, {"mode", "quick"}}, &shared_state,
                         Instance::Keys::elsewhere);
  }
  const PluginSet plugins(experiment, catalog, shared_state, {.is_silent = true});
}

/// Files of different brands may share an id, so a run of another file is not this one's.
Json latest_run_of(Workspace& workspace, const fs::path& file, const std::string& client,
                   const std::string& id) {
  for (const Run& run : workspace.ledger().runs_of(client, id)) {
    if (run.collection != run.key) continue;
    const fs::path noted = noted_experiment_file(workspace, run);
    if (noted == (workspace.root() / file).lexically_normal() || !fs::exists(noted))
      return brief_of(workspace, workspace.as_it_stands(recent_of(workspace.ledger(), run).latest));
  }
  return nullptr;
}

Json summary_of(const Exchange& exchange, const fs::path& name) {
  const Written written = read_file(exchange.setup, name.string());
  Json summary = {{"file", name.string()}, {"own", written.is_owners}, {"plugins", Json::array()}};
  const Node* id = written.root.find("id");
  summary["id"] = id != nullptr ? id->text : name.stem().string();
  const Node* written_client = written.root.find("client");
  const std::string client(written_client != nullptr ? trimmed(written_client->text) : "");
  summary["client"] = text_or_null(client);
  summary["latest"] = latest_run_of(exchange.workspace, name, client, summary["id"]);
  for (const auto& [list, kind] : step_lists) {
    summary[list] = Json::array();
    if (written.root.find(list) == nullptr) continue;
    for (const Node& entry : written.root.find(list)->children) {
      summary[list].push_back(label_of(entry));
      if (const Plugin* plugin = plugin_of(entry, kind, exchange.setup.catalog))
        summary["plugins"].push_back(plugin->id());
    }
  }
  return summary;
}

Json key_variables(const TrustedConfig::Use& use) {
  Json keys = Json::array();
  for (const auto& [name, rule] : use.plugin->params["properties"].items()) {
    if (rule.value("format", "") != "secret-variable" || !use.step.params.contains(name)) continue;
    const std::string variable = use.step.params[name];
    keys.push_back({{"variable", variable}, {"is_set", !os::variable(variable).empty()}});
  }
  return keys;
}

Json read_upload(const RowFile& file) {
  std::size_t rows = 0;
  read_rows(file, [&](std::string_view /*row*/, int /*line*/) { return ++rows > 0; });
  if (file.content == RowFile::Content::records) return {{"count", rows}};
  Dataset dataset;
  dataset.add_file(file);
  Json questions = dataset.take(file.at());
  const std::size_t count = questions.size();
  questions.get_ref<Json::array_t&>().resize(std::min(count, questions_shown));
  return {{"count", count}, {"skipped", rows - count}, {"questions", questions}};
}

}  // namespace

Experiment experiment_in(const Exchange& exchange, const Json& body, bool only_analysis) {
  return resolve(exchange.setup, written_in(exchange.setup, body), only_analysis);
}

std::string login_key(const ServerOptions& setup, const std::string& name) {
  return fmt::format("login/{:.16}/{}", sha256(os::host_name() + setup.root.string()), name);
}

Response list_plugins(const Exchange& exchange) {
  Json plugins = Json::array();
  for (const Plugin& plugin : exchange.setup.catalog.plugins()) {
    Json commands = Json::array();
    for (const Json& command : plugin.commands) {
      if (!command.value("terminal_only", false)) commands.push_back(command);
    }
    plugins.push_back({{"kind", plugin.kind},
                       {"name", plugin.name},
                       {"version", plugin.version},
                       {"summary", plugin.summary},
                       {"also_known_as", plugin.also_known_as},
                       {"gives", plugin.gives},
                       {"reads", plugin.reads},
                       {"uses_login", plugin.uses_login},
                       {"params", plugin.params},
                       {"commands", commands}});
  }
  return reply({{"experiment", experiment_schema()}, {"plugins", plugins}});
}

Response list_platforms(const Exchange& exchange) {
  const ServerOptions& setup = exchange.setup;
  const TrustedConfig trusted(setup);
  const std::vector<const TrustedConfig::Use*> uses = trusted.platforms();
  std::vector<PlatformEntry> platforms;
  for (const TrustedConfig::Use* use : uses) {
    const char* const role = use->list == "models" ? "model" : "platform";
    platforms.push_back({use->entry, {{"role", role}, {"mode", "quick"}}});
  }
  Json findings = examine(platforms, setup.catalog, setup.root, Json(), false);
  for (std::size_t index = 0; index < uses.size(); ++index) {
    const TrustedConfig::Use& use = *uses[index];
    const Preset* preset = setup.catalog.find_preset("platform", use.step.id);
    const std::string login =
        exchange.workspace.shared_state().get("kernel/workbench", login_key(setup, use.step.id));
    Json entry;
    try {
      // The plugin refuses a key that was written into the entry, so that none is shown.
      const Instance checked(*use.plugin, use.step, platforms[index].context, nullptr,
                             Instance::Keys::elsewhere);
      entry = document_of_entry(use.entry, "platform", setup.catalog);
    } catch (const InputError& error) {
      findings[index].update({{"ready", false}, {"reason", error.what()}});
    }
    findings[index].erase("called");
    findings[index].update({{"type", use.step.type},
                            {"summary", preset != nullptr ? preset->summary : ""},
                            {"file", text_or_null(use.file)},
                            {"entry", entry},
                            {"model", use.step.params.value("model", Json())},
                            {"has_price", use.step.price.has_value()},
                            {"keys", key_variables(use)},
                            {"uses_login", use.plugin->uses_login},
                            {"login", login.empty() ? Json() : Json::parse(login)}});
  }
  return reply(findings);
}

Response list_experiments(const Exchange& exchange) {
  Json list = Json::array();
  for (const auto& files : {saved_files(exchange.setup), owners_files(exchange.setup)}) {
    for (const fs::path& name : files) {
      try {
        const Json summary = summary_of(exchange, name);
        if (!summary["plugins"].empty()) list.push_back(summary);
      } catch (const std::runtime_error& error) {
        // At the top of the workspace, other YAML files are to be expected.
        if (name.has_parent_path())
          list.push_back({{"file", name.string()}, {"problem", error.what()}});
      }
    }
  }
  return reply(list);
}

Response load_saved(const Exchange& exchange) {
  const Written written = read_file(exchange.setup, exchange.request.param("file"));
  const Json document = document_of(written.root, exchange.setup.catalog);
  if (!written.is_owners)
    return reply({{"own", false}, {"document", document}, {"yaml", written.yaml}});
  // The owner may have written a key into it: as a value, which is refused, or in a comment.
  check_plugins(exchange, resolve(exchange.setup, written, false));
  return reply({{"own", true}, {"document", document}, {"yaml", yaml_of(document)}});
}

Response convert_experiment(const Exchange& exchange) {
  const Json body =
      exchange.body(R"({"yaml": {"type": "string"}, "document": {"type": "object"}})");
  const Written written = written_in(exchange.setup, body);
  return reply(
      {{"document", document_of(written.root, exchange.setup.catalog)}, {"yaml", written.yaml}});
}

Response check_experiment(const Exchange& exchange) {
  const Catalog& catalog = exchange.setup.catalog;
  const Written written = written_in(exchange.setup, exchange.body(experiment_members));
  const Experiment experiment = resolve(exchange.setup, written, false);
  check_plugins(exchange, experiment);
  Json checked = {
      {"questions", experiment.questions.size()}, {"estimate", nullptr}, {"obstacle", nullptr}};
  try {
    // As if for workers, so that a platform's missing key does not keep back the estimate.
    const PluginSet plugins(experiment, catalog, exchange.workspace.shared_state(),
                            {.with_workers = true});
    (checked["estimate"] = estimate(experiment, plugins)).erase("config");
    Runner(exchange.workspace, catalog).dry_run(experiment);
  } catch (const InputError& error) {
    checked["obstacle"] = error.what();
  }
  return reply(checked);
}

Response save_experiment(const Exchange& exchange) {
  const ServerOptions& setup = exchange.setup;
  const Json body = exchange.body(experiment_members, {"name"});
  if (body.contains("file")) throw InputError("give 'yaml' or 'document'");
  const fs::path file =
      writable_file(setup, ServerOptions::saved_folder, body.value("name", "") + ".yaml");
  const Written written = written_in(setup, body);
  check_plugins(exchange, resolve(setup, written, false));
  const std::string name = file.lexically_relative(setup.root).string();
  const auto turn = turn_to_write_experiments(exchange.workspace);
  if (fs::exists(file) && body["replace"] != true)
    throw Refusal(409, "exists", name + " exists already");
  write_whole_file(file, written.yaml);
  return reply({{"file", name}, {"yaml", written.yaml}});
}

Response upload(const Exchange& exchange) {
  const Request& request = exchange.request;
  const fs::path given =
      writable_file(exchange.setup, ServerOptions::upload_folder, request.param("name")).filename();
  // Named by its content too, so that it never replaces the questions of an earlier experiment.
  const std::string name = fmt::format("{}-{:.8}{}", given.stem().string(), sha256(request.body),
                                       given.extension().string());
  RowFile file{.path = writable_file(exchange.setup, ServerOptions::upload_folder, name),
               .content = request.param("content") == "records" ? RowFile::Content::records
                                                                : RowFile::Content::questions,
               .sheet = request.param("sheet")};
  if (!request.param("encoding").empty()) file.encoding = request.param("encoding");

  const std::lock_guard lock(writing);
  const bool is_new = !fs::exists(file.path);
  if (is_new) write_whole_file(file.path, request.body);
  try {
    Json read = read_upload(file);
    read["path"] = file.path.lexically_relative(exchange.setup.root).string();
    return reply(read);
  } catch (const std::exception&) {
    if (is_new) fs::remove(file.path);
    throw;
  }
}

}  // namespace sounding::workbench
