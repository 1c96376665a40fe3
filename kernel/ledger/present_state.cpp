#include "ledger/present_state.hpp"

#include "ledger/state_table.hpp"

#include <array>
#include <utility>

namespace sounding {
namespace {

/// Owners in the state table, each with the prefix of its keys.
constexpr std::array<std::pair<const char*, const char*>, 6> present_parts{
    {{"kernel/accounts", ""},
     {"kernel/clients", ""},
     {"kernel/reports", "link/"},
     {"kernel/scheduled-files", ""},
     {"kernel/schedules", ""},
     {"kernel/spending", ""}}};

}  // namespace

void keep_present_state(Ledger& present, Ledger& restored) {
  StateTable state(restored);
  restored.transaction([&] {
    for (const auto& [owner, prefix] : present_parts) {
      for (const auto& entry : state.entries(owner, prefix, 0))
        state.put(owner, entry.first, "", 0);
      const auto rows = present.sql().query(
          "SELECT key, value, expires_ms FROM state WHERE owner = ?", std::string(owner));
      while (rows->next()) {
        if (rows->text(0).starts_with(prefix))
          state.put(owner, rows->text(0), rows->text(1), rows->integer(2));
      }
    }
  });
}

}  // namespace sounding
