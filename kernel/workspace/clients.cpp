#include "workspace/clients.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace sounding {
namespace {

constexpr const char* clients_owner = "kernel/clients";

Client client_in(const std::string& saved, const std::string& name) {
  return saved.empty() ? Client{name} : read_as<Client>(Json::parse(saved));
}

}  // namespace

std::vector<Client> clients_of(Workspace& workspace) {
  std::vector<Client> clients;
  if (!workspace.has_ledger()) return clients;
  for (const auto& [name, saved] : workspace.shared_state().entries(clients_owner, ""))
    clients.push_back(read_as<Client>(Json::parse(saved)));
  for (const std::string& name : workspace.ledger().clients()) {
    if (std::ranges::count(clients, name, &Client::name) == 0) clients.push_back({name});
  }
  std::ranges::sort(clients, {}, &Client::name);
  return clients;
}

Client client_named(Workspace& workspace, const std::string& name) {
  return client_in(workspace.shared_state().get(clients_owner, name), name);
}

std::optional<double> monthly_budget_of(Ledger& ledger, const std::string& client) {
  return client_in(StateTable(ledger).get(clients_owner, client, 0), client).monthly_budget;
}

std::optional<double> monthly_budget_of(SharedState& shared_state, const std::string& client) {
  if (client.empty()) return std::nullopt;
  return client_in(shared_state.get(clients_owner, client), client).monthly_budget;
}

void save_client(Workspace& workspace, const Client& client) {
  workspace.shared_state().put(clients_owner, client.name, dump(Json(client)));
}

void forget_client(Workspace& workspace, const std::string& name) {
  workspace.shared_state().put(clients_owner, name, "");
}

void check_client(Workspace& workspace, const std::string& name) {
  if (name.empty()) return;
  const std::vector<Client> known = clients_of(workspace);
  const auto similar = std::ranges::find(
      known, bare_wording(name), [](const Client& client) { return bare_wording(client.name); });
  if (similar == known.end() || std::ranges::count(known, name, &Client::name) > 0) return;
  throw InputError(Message("workspace.client_spelling",
                           "this workspace spells the client '{}' as '{}'. Write that or, if it is "
                           "another client, a name that differs more.",
                           name, similar->name));
}

}  // namespace sounding
