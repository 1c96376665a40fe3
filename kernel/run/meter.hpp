#pragma once

#include "run/ask.hpp"
#include "run/context.hpp"
#include "run/lane.hpp"
#include "run/pricing.hpp"

#include <functional>
#include <string>

namespace sounding {

/// Asks a platform within the budget, and keeps the account of each attempt.
class Meter {
 public:
  /// Adds its own writes to the commit that holds the charge.
  using Keep = std::function<void(Ledger&, Reply&)>;

  /// `source` is "query" or "judge".
  Meter(RunContext& context, const Instance& platform, Lane& lane, std::string source);

  /// One attempt, committed. Where the budget has no room, this closes the lane, sends nothing and
  /// gives a cancelled reply.
  Task<Reply> ask(const Query& query, const std::string& output_id, const Keep& keep);

 private:
  Task<bool> reserve(Charge& charge, std::size_t question_bytes);
  void price(Charge& charge, const Reply& reply);

  RunContext& context_;
  const Instance& platform_;
  Lane& lane_;
  std::string source_;
  Forecast forecast_;
  double dearest_ = 0;
};

}  // namespace sounding
