// Those whom the work is for. A client exists once it has been saved, or has a run.
#pragma once

#include "workspace/workspace.hpp"

namespace sounding {

struct Client {
  std::string name;
  std::optional<double> monthly_budget;  ///< In CNY.

  static void members(auto& self, auto& member) {
    member("name", self.name);
    member("monthly_budget", self.monthly_budget);
  }
};

/// By name.
std::vector<Client> clients_of(Workspace& workspace);

/// One that has not been saved has no budget.
Client client_named(Workspace& workspace, const std::string& name);

/// The same budget, for those who have no Workspace.
std::optional<double> monthly_budget_of(Ledger& ledger, const std::string& client);
std::optional<double> monthly_budget_of(SharedState& shared_state, const std::string& client);

void save_client(Workspace& workspace, const Client& client);

/// Its runs stay, and so it exists for as long as they do.
void forget_client(Workspace& workspace, const std::string& name);

/// Throws InputError for a name that differs from a known client's only in case, width or spaces.
void check_client(Workspace& workspace, const std::string& name);

}  // namespace sounding
