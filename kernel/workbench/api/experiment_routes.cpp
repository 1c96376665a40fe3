// Listing, checking and saving experiments.

#include "app/estimate.hpp"
#include "app/experiment_file.hpp"
#include "app/runner.hpp"
#include "base/json_values.hpp"
#include "base/redaction.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "config/dataset.hpp"
#include "config/resolve.hpp"
#include "config/steps.hpp"
#include "formats/whole_file.hpp"
#include "scheduling/plugin_set.hpp"
#include "workbench/api/api.hpp"
#include "workbench/api/documents.hpp"
#include "workbench/api/experiment_files.hpp"
#include "workspace/archive.hpp"
#include "workspace/series.hpp"

#include <sounding/digest.hpp>

#include <fmt/format.h>

namespace sounding::workbench {
namespace fs = std::filesystem;
namespace {

constexpr const char* experiment_members = R"({
  "name": {"type": "string"}, "file": {"type": "string"}, "yaml": {"type": "string"},
  "document": {"type": "object"}, "replace": {"type": "boolean", "default": false},
  "based_on": {"type": "object", "required": ["file"], "additionalProperties": false,
    "properties": {"file": {"type": "string"}, "version": {"type": "string"}}}
})";

/// An experiment as it was written, and by whom.
struct WrittenExperiment {
  Node root;
  std::string yaml;
  bool is_owners = false;
};

WrittenExperiment read_file(const ServerOptions& setup, const std::string& name) {
  ExperimentFile file(setup, name);
  return {std::move(file.root), read_small_file(readable_file(setup, name)), file.is_owners};
}

std::string version_of(const std::string& yaml) { return sha256(yaml).substr(0, 16); }

/// The saved file that an edit began from, or nothing if that is gone and no `version` is given.
/// Throws a Refusal where it is no longer that version.
fs::path unchanged_file(const ServerOptions& setup, const Json& based_on) {
  const std::string name = based_on["file"];
  const bool exists = std::ranges::count(saved_files(setup), fs::path(name)) > 0;
  const fs::path file = exists ? readable_file(setup, name) : "";
  if (based_on.contains("version") &&
      (!exists || based_on["version"] != version_of(read_small_file(file))))
    throw Refusal(409, "changed",
                  Message("workbench.changed", "{} has changed since it was read", name));
  return file;
}

/// What is sent is read as it would be once it is saved.
WrittenExperiment written_in(const ServerOptions& setup, const Json& body) {
  if (body.count("file") + body.count("yaml") + body.count("document") != 1)
    throw InputError(Message("workbench.one_form", "give one of 'file', 'yaml' and 'document'"));
  if (body.contains("file")) return read_file(setup, body["file"]);
  std::string yaml = body.contains("yaml") ? body.value("yaml", "") : yaml_of(body["document"]);
  // Its folder must exist, for a path such as ../datasets/a.csv to lead anywhere.
  const fs::path file =
      writable_file(setup, ServerOptions::saved_folder, body.value("name", "experiment") + ".yaml");
  return {with_full_names(parse_yaml(yaml, file.string())), std::move(yaml)};
}

Experiment resolve(const ServerOptions& setup, const WrittenExperiment& written,
                   bool only_analysis) {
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
void check_plugins(const Exchange& exchange, Experiment experiment) {
  experiment.client.clear();  // So can one that lacks only a price for its client's budget.
  const Catalog& catalog = exchange.setup.catalog;
  SharedState& shared_state = exchange.workspace.shared_state();
  for (const auto& [steps, kind] : {std::pair(&experiment.platforms, PluginKind::platform),
                                    std::pair(&experiment.sources, PluginKind::source)}) {
    for (const Step& step : *steps) {
      make_collector_instance(experiment, catalog.require(kind, step.type), step, shared_state,
                              Instance::Keys::elsewhere);
    }
  }
  for (const Step& step : experiment.models) {
    const Instance model(catalog.require(PluginKind::platform, step.type), step,
                         {{"role", "model"}, {"mode", "quick"}}, &shared_state,
                         Instance::Keys::elsewhere);
  }
  const PluginSet plugins(experiment, catalog, shared_state, {.is_silent = true});
}

/// Files of different brands may share an id, so a run of another file is not this one's.
Json latest_run_of(const Exchange& exchange, const ExperimentFile& file) {
  Workspace& workspace = exchange.workspace;
  for (const Run& run : workspace.ledger().runs_of(file.client, file.id)) {
    if (run.collection != run.key) continue;
    const fs::path noted = noted_experiment_file(workspace, run);
    if (noted == (workspace.root() / file.name).lexically_normal() || !fs::exists(noted))
      return brief_of(exchange, workspace.as_it_stands(recent_of(workspace.ledger(), run).latest));
  }
  return nullptr;
}

Json summary_of(const Exchange& exchange, const ExperimentFile& file, const Archive& archive) {
  Json summary = {{"file", file.name.string()},
                  {"own", file.is_owners},
                  {"plugins", Json::array()},
                  {"id", file.id},
                  {"client", text_or_null(file.client)},
                  {"archived", archive.covers(file.client, file.id)},
                  {"latest", latest_run_of(exchange, file)}};
  for (const auto& [list, kind] : step_lists) {
    summary[list] = Json::array();
    if (file.root.find(list) == nullptr) continue;
    for (const Node& entry : file.root.find(list)->children) {
      summary[list].push_back(label_of(entry));
      if (const Plugin* plugin = plugin_of(entry, kind, exchange.setup.catalog))
        summary["plugins"].push_back(plugin->id());
    }
  }
  return summary;
}

}  // namespace

Experiment experiment_in(const Exchange& exchange, const Json& body, bool only_analysis) {
  return resolve(exchange.setup, written_in(exchange.setup, body), only_analysis);
}

Response list_experiments(const Exchange& exchange) {
  const Archive archive(exchange.workspace.shared_state());
  const bool wants_archived = exchange.request.param("archived") == "true";
  Json list = Json::array();
  for (const auto& files : {saved_files(exchange.setup), owners_files(exchange.setup)}) {
    for (const fs::path& name : files) {
      try {
        const Json summary = summary_of(exchange, {exchange.setup, name}, archive);
        if (!summary["plugins"].empty() && summary["archived"] == wants_archived)
          list.push_back(summary);
      } catch (const std::runtime_error& error) {
        // At the top of the workspace, other YAML files are to be expected.
        if (name.has_parent_path() && !wants_archived)
          list.push_back({{"file", name.string()},
                          {"problem", translate(redacted(message_of(error)), exchange.reader)}});
      }
    }
  }
  return reply(list);
}

Response load_saved(const Exchange& exchange) {
  const WrittenExperiment written = read_file(exchange.setup, exchange.request.param("file"));
  const Json document = document_of(written.root, exchange.setup.catalog);
  if (!written.is_owners)
    return reply({{"own", false},
                  {"document", document},
                  {"yaml", written.yaml},
                  {"version", version_of(written.yaml)}});
  // The owner may have written a key into it: as a value, which is refused, or in a comment.
  check_plugins(exchange, resolve(exchange.setup, written, false));
  return reply({{"own", true}, {"document", document}, {"yaml", yaml_of(document)}});
}

Response convert_experiment(const Exchange& exchange) {
  const Json body =
      exchange.body(R"({"yaml": {"type": "string"}, "document": {"type": "object"}})");
  const WrittenExperiment written = written_in(exchange.setup, body);
  return reply(
      {{"document", document_of(written.root, exchange.setup.catalog)}, {"yaml", written.yaml}});
}

Response check_experiment(const Exchange& exchange) {
  const Catalog& catalog = exchange.setup.catalog;
  const WrittenExperiment written = written_in(exchange.setup, exchange.body(experiment_members));
  const Experiment experiment = resolve(exchange.setup, written, false);
  check_plugins(exchange, experiment);
  Json checked = {{"questions", experiment.questions.size()},
                  {"repeated", repeated_questions(experiment.questions)},
                  {"estimate", nullptr},
                  {"obstacle", nullptr}};
  try {
    // As if for workers, so that a platform's missing key does not keep back the estimate.
    const PluginSet plugins(experiment, catalog, exchange.workspace.shared_state(),
                            {.with_workers = true});
    (checked["estimate"] = estimate(experiment, plugins)).erase("config");
    Runner(exchange.workspace, catalog).dry_run(experiment);
  } catch (const InputError& error) {
    checked["obstacle"] = words_for(error, exchange.reader);
  }
  return reply(checked);
}

Response save_experiment(const Exchange& exchange) {
  const ServerOptions& setup = exchange.setup;
  const Json body = exchange.body(experiment_members, {"name"});
  if (body.contains("file"))
    throw InputError(Message("workbench.no_content", "give 'yaml' or 'document'"));
  const fs::path file =
      writable_file(setup, ServerOptions::saved_folder, body.value("name", "") + ".yaml");
  const WrittenExperiment written = written_in(setup, body);
  check_plugins(exchange, resolve(setup, written, false));
  const std::string name = file.lexically_relative(setup.root).string();
  const auto turn = turn_to_write_experiments(exchange.workspace);
  const fs::path earlier = body.contains("based_on") ? unchanged_file(setup, body["based_on"]) : "";
  if (file != earlier && fs::exists(file) && body["replace"] != true)
    throw Refusal(409, "exists", Message("workbench.exists", "{} exists already", name));
  write_whole_file(file, written.yaml);
  // Where the file system ignores case, the two names may be one file.
  if (!earlier.empty() && !fs::equivalent(file, earlier)) fs::remove(earlier);
  return reply({{"file", name}, {"yaml", written.yaml}, {"version", version_of(written.yaml)}});
}

}  // namespace sounding::workbench
