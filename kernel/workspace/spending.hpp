// What each client has spent in each calendar month. It is kept apart from the runs, so it counts
// a call in the month when it was made, and deleting a run does not lessen it.
#pragma once

#include "base/loop.hpp"
#include "ledger/ledger.hpp"

#include <sounding/members.hpp>

namespace sounding {

/// In CNY.
struct Spending {
  /// What one caller has reserved for its calls in flight.
  struct Hold {
    /// Its caller says that it is alive this often.
    static constexpr std::chrono::seconds pulse{2};

    std::string holder;
    double amount = 0;
    std::int64_t calls = 0;
    std::int64_t seen_ms = 0;

    static void members(auto& self, auto& member) {
      member("holder", self.holder);
      member("amount", self.amount);
      member("calls", self.calls);
      member("seen_ms", self.seen_ms);
    }
  };

  /// With all that is reserved.
  double amount() const;

  /// What will not come back: it includes the reservations of callers that have died.
  double gone() const;

  bool is_whole() const { return unknown_calls == 0 && holds.empty(); }

  double settled = 0;  ///< A call of unknown cost counts at its reservation.
  std::int64_t unknown_calls = 0;
  std::vector<Hold> holds;

  static void members(auto& self, auto& member) {
    member("settled", self.settled);
    member("unknown_calls", self.unknown_calls);
    member("holds", self.holds);
  }
};

/// Such as "2026-12".
std::string spending_month(Instant time);

/// In the month that `time` is in, by Beijing time, so that all of a team's machines agree.
Spending spending_of(Ledger& ledger, const std::string& client, Instant time);

/// For an open transaction, which then has the account to itself.
void change_spending(Ledger& ledger, const std::string& client, Instant time,
                     const std::function<void(Spending&)>& change);

/// Whether the client's budget, if there is one, could still pay for a call of this cost.
bool can_afford(Ledger& ledger, const std::string& client, double cost);

}  // namespace sounding
