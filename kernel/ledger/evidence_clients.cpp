#include "ledger/evidence_clients.hpp"

namespace sounding {

std::vector<std::string> clients_of_evidence(Ledger& ledger, const std::string& name) {
  const auto rows = ledger.sql().query(
      "SELECT DISTINCT r.client FROM artifacts a JOIN runs r ON r.key = a.run WHERE a.name = ?",
      name);
  std::vector<std::string> clients;
  while (rows->next()) clients.push_back(rows->text(0));
  return clients;
}

}  // namespace sounding
