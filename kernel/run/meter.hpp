#pragma once

#include "run/ask.hpp"
#include "run/context.hpp"
#include "run/lane.hpp"
#include "run/pricing.hpp"

#include <functional>
#include <string>

namespace sounding {

/// Fills in what a reply used and cost. What it does not say stays unknown.
void price_charge(Charge& charge, const Reply& reply, const std::optional<Price>& price);

/// Asks a platform through its lane and within the budget, and keeps the account of each attempt.
class Meter {
 public:
  struct Order {
    Query query;
    std::string output_id;
    bool failed_before = false;

    /// Adds its own writes to the commit that holds an attempt's charge.
    std::function<void(Ledger&, Reply&)> keep;
  };

  /// `source` is "query" or "judge".
  Meter(RunContext& context, const Instance& platform, Lane& lane, std::string source);

  /// Gives the last attempt, committed. Where the budget has no room this closes the lane, and with
  /// no attempt made the reply is cancelled.
  Task<Reply> ask(const Order& order);

  /// 0 where there is no price.
  double worst_cost(double question_bytes) const;

 private:
  Task<> reserve(const Order& order, double& held);
  Task<std::optional<Failure>> attempt(const Order& order, double& held, Reply& reply);

  RunContext& context_;
  const Instance& platform_;
  Lane& lane_;
  std::string source_;
  Forecast forecast_;
  double dearest_ = 0;
};

}  // namespace sounding
