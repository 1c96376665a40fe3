#include "workbench/api/client_routes.hpp"

#include "base/json_values.hpp"
#include "base/one_line.hpp"
#include "base/text.hpp"
#include "measure/history.hpp"
#include "stats/wording.hpp"
#include "workbench/api/stored_json.hpp"
#include "workspace/archive.hpp"
#include "workspace/clients.hpp"
#include "workspace/series.hpp"
#include "workspace/spending.hpp"

#include <cmath>
#include <map>
#include <set>

namespace sounding::workbench {
namespace {

/// How a run's leading figure has changed since the collection before. Null where none can tell.
Json move_of(const Exchange& exchange, const Run& run, const Json& headline) {
  const std::optional<LastStep> step =
      last_step(exchange.workspace, exchange.setup.catalog, run, headline["metric"]);
  if (!step || step->group.questions < fewest_questions_to_tell) return nullptr;
  const Change change = step->group.changes.of(headline["figure"].value("id", ""));
  if (!change.p_value) return nullptr;
  Json move = change;
  move["since"] = step->since;
  return move;
}

/// What its metrics found to be news, such as a new wrong fact. A change for the better needs
/// nobody.
Json alerts_of(Ledger& ledger, const Run& run) {
  Json texts = Json::array();
  for (const Json& findings : object_of(ledger, run, "findings")) {
    for (const Json& alert : findings.value("alerts", Json::array())) {
      const bool is_rise = alert["kind"] == "move" && alert.at("details").value("is_better", false);
      if (!is_rise) texts.push_back(alert.at("text"));
    }
  }
  return texts;
}

/// `last` is the experiment's newest collection.
Json standing_of(const Exchange& exchange, const Archive& archive, const Run& last) {
  Workspace& workspace = exchange.workspace;
  const Recent recent = recent_of(workspace.ledger(), last);
  Json standing = {{"id", last.experiment},
                   {"last", brief_of(exchange, workspace.as_it_stands(last))},
                   {"latest", nullptr},
                   {"move", nullptr},
                   {"alerts", Json::array()}};
  // While a run goes on, or after one has failed, the figure before it stands.
  for (const std::optional<Run>& run : {std::optional(recent.latest), recent.previous}) {
    if (!run || !has_ended(*run) || archive.has(Archive::Item::run(run->collection_id))) continue;
    const Json brief = brief_of(exchange, *run);
    if (brief["headline"].is_null() || brief["headline"]["value"].is_null()) continue;
    standing.update({{"latest", brief}, {"move", move_of(exchange, *run, brief["headline"])}});
    if (!exchange.user.is_viewer()) standing["alerts"] = alerts_of(workspace.ledger(), *run);
    break;
  }
  return standing;
}

/// A run that only holds what a command's model has cost does not.
bool collects(Ledger& ledger, const Run& run) {
  const StoredJson config(ledger.document(run.key, "config"));
  return config.size("/platforms") + config.size("/sources") > 0;
}

/// By client, and for each its experiments' newest collections, newest first.
std::map<std::string, std::vector<Run>> last_collections(Ledger& ledger, const Archive& archive) {
  std::map<std::string, std::vector<Run>> last;
  std::set<std::pair<std::string, std::string>> seen;
  for (const Run& run : ledger.runs()) {
    // An archived client is listed apart, as it stood.
    const bool is_hidden = archive.covers(run) && !archive.has(Archive::Item::client(run.client));
    if (run.collection != run.key || is_hidden) continue;
    if (seen.emplace(run.client, run.experiment).second && collects(ledger, run))
      last[run.client].push_back(run);
  }
  return last;
}

/// Null for the work that has no client, of which no account is kept.
Json month_so_far(Ledger& ledger, const Client& client) {
  if (client.name.empty()) return nullptr;
  const Spending spending = spending_of(ledger, client.name, wall_time());
  return {{"amount", std::round(spending.amount() * 1e6) / 1e6}, {"is_whole", spending.is_whole()}};
}

}  // namespace

Response list_clients(const Exchange& exchange) {
  Workspace& workspace = exchange.workspace;
  const Archive archive(workspace.shared_state());
  auto last = last_collections(workspace.ledger(), archive);
  std::vector<Client> clients = clients_of(workspace);
  if (last.contains("")) clients.emplace_back();
  Json list = Json::array();
  for (const Client& client : clients) {
    if (!exchange.user.sees(client.name)) continue;
    Json& entry =
        list.emplace_back(Json{{"name", text_or_null(client.name)},
                               {"archived", archive.has(Archive::Item::client(client.name))},
                               {"experiments", Json::array()}});
    for (const Run& run : last[client.name]) {
      Json standing = standing_of(exchange, archive, run);
      if (!exchange.user.is_viewer() || !standing["latest"].is_null())
        entry["experiments"].push_back(std::move(standing));
    }
    if (exchange.user.is_viewer()) continue;
    entry["monthly_budget"] = Json(client)["monthly_budget"];
    entry["spending"] = month_so_far(workspace.ledger(), client);
  }
  return reply(list);
}

Response put_client(const Exchange& exchange) {
  const Json body = exchange.body(R"({
    "name": {"type": "string"}, "monthly_budget": {"type": "number", "minimum": 0}
  })",
                                  {"name"});
  const std::string name(trimmed(body["name"].get_ref<const std::string&>()));
  if (is_blank(name) || !is_one_line(name, 100))
    throw InputError(
        Message("workbench.bad_client", "a client's name is one line of up to 100 letters"));
  check_client(exchange.workspace, name);
  Client client = client_named(exchange.workspace, name);
  // The checked body has lost its nulls, and a null takes the budget away.
  if (parse_json(exchange.request.body, the_body()).contains("monthly_budget")) {
    require(exchange.user, Need::admin);
    client.monthly_budget = number_at(body, "monthly_budget");
  }
  save_client(exchange.workspace, client);
  return reply(client);
}

}  // namespace sounding::workbench
