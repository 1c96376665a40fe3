#pragma once

#include "base/waiting.hpp"

#include <optional>

namespace sounding {

/// A run's money. A call reserves its likely worst case before it is sent, so that no number of
/// calls at once can pass the limit.
class Budget {
 public:
  Budget(Loop& loop, std::optional<double> limit, double spent)
      : queue_(loop), settled_(loop), limit_(limit), spent_(spent) {}

  std::optional<double> limit() const { return limit_; }

  /// Waits for other calls to settle while the amount does not fit. False if it never will.
  Task<bool> reserve(double amount);

  void settle(double reserved, double cost);

 private:
  Turnstile queue_;
  Condition settled_;
  std::optional<double> limit_;
  double spent_;
  double reserved_ = 0;
  int reservations_ = 0;
};

}  // namespace sounding
