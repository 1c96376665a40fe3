#pragma once

#include "host/ask.hpp"
#include "host/platform_evidence.hpp"
#include "scheduling/call_limiter.hpp"
#include "scheduling/monthly_budget.hpp"
#include "scheduling/pricing.hpp"
#include "scheduling/run_context.hpp"

#include <functional>
#include <string>

namespace sounding {

/// Fills in what a reply used and cost. What it does not say stays unknown.
void price_charge(Charge& charge, const Reply& reply, const std::optional<Price>& price);

/// Asks a platform through its limiter and within the run's budget and its client's, and keeps the
/// account of each attempt.
class BilledCaller {
 public:
  struct Order {
    Query query;
    std::string output_id;
    bool failed_before = false;

    /// Adds its own writes to the commit that holds an attempt's charge.
    std::function<void(Ledger&, Reply&)> keep;

    int attempts = 0;                  ///< As CallLimiter::Terms.
    std::optional<Duration> deadline;  ///< For all attempts, from the start of the first.
  };

  /// `source` is "query" or "judge".
  BilledCaller(RunContext& context, const Instance& platform, CallLimiter& limiter,
               std::string source);

  /// Gives the last attempt, committed. Where a budget has no room this closes the limiter, and
  /// with no attempt made the reply is cancelled.
  Task<Reply> ask(const Order& order);

  /// 0 where there is no price.
  double worst_cost(double question_bytes) const;

 private:
  /// One order on its way through the limiter.
  struct PendingOrder {
    const Order& order;
    Query query;
    Reply reply;
    double held = 0;
    std::optional<Instant> deadline;
    bool has_changed_key = false;
  };

  Task<> reserve(PendingOrder& pending);
  Task<bool> open_charge(PendingOrder& pending, Charge& charge, MonthlyBudget::Claim& claim);
  Task<std::optional<Failure>> attempt(PendingOrder& pending);
  bool change_key(PendingOrder& pending, const Failure& failure);
  bool& is_refused(bool backup) { return backup ? backup_refused_ : primary_refused_; }

  RunContext& context_;
  const Instance& platform_;
  CallLimiter& limiter_;
  std::string source_;
  Forecast forecast_;
  MonthlyBudget month_;
  EvidenceLog evidence_;
  double dearest_ = 0;
  bool primary_refused_ = false;
  bool backup_refused_ = false;
};

}  // namespace sounding
