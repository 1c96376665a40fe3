#include "workbench/api/removal_routes.hpp"

#include "app/deletion.hpp"
#include "app/experiment_file.hpp"
#include "workbench/api/experiment_files.hpp"
#include "workbench/api/people_routes.hpp"
#include "workspace/archive.hpp"
#include "workspace/clients.hpp"

#include <fmt/format.h>

namespace sounding::workbench {
namespace {

/// Some runs, else one experiment of a client or of none, else a client.
struct Selection {
  Selection(const Exchange& exchange, const Json& body)
      : client(body["client"]), experiment(body["experiment"]) {
    for (const Json& id : body["runs"]) runs.insert(exchange.run(id).id);
    if (runs.empty() == (client.empty() && experiment.empty()))
      throw InputError(Message("workbench.one_selection",
                               "give either 'runs', or a 'client', an 'experiment' or both"));
  }

  bool is_client() const { return runs.empty() && experiment.empty(); }

  bool has_experiment(const std::string& of_client, const std::string& id) const {
    return runs.empty() && of_client == client && (is_client() || id == experiment);
  }

  std::vector<Archive::Item> items() const {
    if (is_client()) return {Archive::Item::client(client)};
    if (runs.empty()) return {Archive::Item::experiment(client, experiment)};
    std::vector<Archive::Item> items;
    for (const std::string& id : runs) items.push_back(Archive::Item::run(id));
    return items;
  }

  std::set<std::string> runs;
  std::string client;
  std::string experiment;
};

/// `flag` is the schema of the one member that the route adds.
Json selecting_body(const Exchange& exchange, const char* flag) {
  const char* const selection = R"(
    "runs": {"type": "array", "items": {"type": "string"}, "default": []},
    "client": {"type": "string", "default": ""}, "experiment": {"type": "string", "default": ""})";
  return exchange.body(fmt::format("{{{}, {}}}", selection, flag).c_str());
}

/// The owner's files stay, and are archived so that no schedule brings their runs back.
void remove_files(const Exchange& exchange, const std::vector<ExperimentFile>& files,
                  Archive& archive) {
  const auto turn = turn_to_write_experiments(exchange.workspace);
  for (const ExperimentFile& file : files) {
    if (!file.is_owners) std::filesystem::remove(exchange.setup.root / file.name);
    if (file.is_owners) archive.set(Archive::Item::experiment(file.client, file.id), true);
  }
}

}  // namespace

Response archive_items(const Exchange& exchange) {
  const Json body = selecting_body(exchange, R"("archived": {"type": "boolean", "default": true})");
  Archive archive(exchange.workspace.shared_state());
  const Selection selection(exchange, body);
  // One that only files name would be in no list from which it could be restored.
  if (selection.is_client())
    save_client(exchange.workspace, client_named(exchange.workspace, selection.client));
  for (const Archive::Item& item : selection.items()) archive.set(item, body["archived"]);
  const auto is_covered = [&](const std::string& id) { return archive.covers(exchange.run(id)); };
  if (body["archived"] == false && (archive.has(Archive::Item::client(selection.client)) ||
                                    std::ranges::any_of(selection.runs, is_covered))) {
    throw InputError(Message("workbench.archived_with",
                             "it is archived with its client, its experiment or the run that it "
                             "rejudges. Restore that."));
  }
  return reply(Json::object());
}

Response delete_items(const ChildExchange& exchange) {
  const Json body =
      selecting_body(exchange, R"("confirmed": {"type": "boolean", "default": false})");
  const Selection selection(exchange, body);
  if (selection.is_client()) require(exchange.user, Need::admin);
  Workspace& workspace = exchange.workspace;
  std::set<std::string> experiments;
  Deletion deletion(workspace, exchange.setup.catalog,
                    [&](const std::string& id, const std::string& client, const std::string& name) {
                      if (!selection.has_experiment(client, name))
                        return selection.runs.contains(id);
                      experiments.insert(name);
                      return true;
                    });
  Json plan = deletion.plan();
  plan.update({{"files", Json::array()}, {"owners_files", Json::array()}});
  std::vector<ExperimentFile> files = experiment_files(exchange.setup);
  std::erase_if(files, [&](const ExperimentFile& file) {
    return !selection.has_experiment(file.client, file.id);
  });
  for (const ExperimentFile& file : files) {
    plan[file.is_owners ? "owners_files" : "files"].push_back(file.name.string());
    experiments.insert(file.id);
  }
  if (body["confirmed"] != true) return reply(plan);

  exchange.server.set_awaited(false);  // Other runs' reports are made again, which takes its time.
  if (!plan["runs"].empty() || !plan["other_directories"].empty())
    plan["remade"] = deletion.carry_out();
  Archive archive(workspace.shared_state());
  for (const Archive::Item& item : selection.items()) archive.set(item, false);
  for (const std::string& id : experiments)
    archive.set(Archive::Item::experiment(selection.client, id), false);
  remove_files(exchange, files, archive);
  if (selection.is_client()) {
    withdraw_client(workspace.shared_state(), selection.client);
    forget_client(workspace, selection.client);
  }
  return reply(plan);
}

}  // namespace sounding::workbench
