#pragma once

#include "base/waiting.hpp"
#include "ledger/writer.hpp"

namespace sounding {

/// One caller's use of a client's monthly budget, which all processes share through the ledger. A
/// call is booked in the same commits as its charge, also while the client has no budget. With no
/// client, everything fits and nothing is booked.
class MonthlyBudget {
 public:
  /// One call's part in it.
  struct Claim {
    enum class Room : std::uint8_t { granted, not_yet, never };

    std::optional<double> amount;  ///< Its likely worst case, if there is a price.
    double to_leave = 0;           ///< For the judging that is owed.
    Instant at = wall_time();
    Room room = Room::granted;
    std::optional<double> limit;  ///< As it was when the room was asked for.
  };

  MonthlyBudget(Loop& loop, LedgerWriter& writer, std::string client);

  // For the writer's transactions.

  void reserve(Ledger& ledger, Claim& claim) const;
  void settle(Ledger& ledger, const Claim& claim, const Charge& charge, bool is_whole) const;

  // For the loop.

  /// While it lives, others wait for what the claim has reserved, and do not give it up for lost.
  [[nodiscard]] Loop::Guard keep_alive(const Claim& claim);

  /// Until there may be more room.
  Task<> await_change();

  /// For a claim that will never fit.
  Message refusal_of(const Claim& claim) const;

 private:
  void pulse_later();

  Loop& loop_;
  LedgerWriter& writer_;
  std::string client_;
  std::string holder_;
  Condition changed_;
  int in_flight_ = 0;
  Loop::Guard next_pulse_;
};

}  // namespace sounding
