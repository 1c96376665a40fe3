#pragma once

#include "base/waiting.hpp"
#include "ledger/writer.hpp"

#include <functional>
#include <optional>

namespace sounding {

/// A run's money. A call reserves its likely worst case before it is sent, so that no number of
/// calls at once can pass the limit.
class Budget {
 public:
  Budget(Loop& loop, std::optional<double> limit, double spent)
      : settled_(loop), limit_(limit), spent_(spent) {}

  /// From now on the account is kept in the ledger, where every worker of the run sees it.
  void share(LedgerWriter& writer, Key run, std::string holder) {
    shared_ = {&writer, run, std::move(holder)};
  }

  std::optional<double> limit() const { return limit_; }

  /// Waits for other calls to settle while the amount does not fit, holding up no cheaper call.
  /// False if it never will fit, or is no longer wanted. A sample also leaves room for the judging
  /// that is owed.
  Task<bool> reserve(double amount, bool is_sample, const std::function<bool()>& is_wanted);

  void settle(double reserved, double cost);

  /// What judging the answers in hand may cost.
  std::function<double()> owed_to_judges = [] { return 0.0; };

 private:
  struct Shared {
    LedgerWriter* writer = nullptr;
    Key run = 0;
    std::string holder;
  };

  Task<bool> reserve_shared(double amount, double limit, bool is_sample,
                            const std::function<bool()>& is_wanted);

  Shared shared_;
  Condition settled_;
  std::optional<double> limit_;
  double spent_;
  double reserved_ = 0;
  int reservations_ = 0;
};

}  // namespace sounding
