#include "scheduling/billed_caller.hpp"

#include "base/errors.hpp"
#include "base/log.hpp"
#include "host/browsers.hpp"
#include "host/record_details.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sounding {

namespace {

double size_of(const Query& query) {
  return static_cast<double>(query.text.size() + query.options.size());
}

Task<std::string> await_turn(CallLimiter& limiter) {
  co_await limiter.await_another_turn();
  co_return "";
}

}  // namespace

BilledCaller::BilledCaller(RunContext& context, const Instance& platform, CallLimiter& limiter,
                           std::string source)
    : context_(context),
      platform_(platform),
      limiter_(limiter),
      source_(std::move(source)),
      forecast_(platform),
      month_(context.loop, context.writer, context.run.client),
      evidence_(platform.callee.shared_state, context.services.browsers.folder()) {
  for (const ChargeSum& sum : context.ledger.charge_sums(context.run.key)) {
    if (sum.source == source_ && sum.platform == platform.step.id)
      dearest_ = std::max(dearest_, sum.dearest);
  }
}

double BilledCaller::worst_cost(double question_bytes) const {
  const std::optional<Price>& price = platform_.step.price;
  // A call that has cost more than the forecast shows what the next one can cost.
  return price ? std::max(dearest_, cost_of(forecast_.at_worst(question_bytes), *price)) : 0;
}

Task<Reply> BilledCaller::ask(const Order& order) {
  PendingOrder pending{order, order.query};
  pending.query.await_turn = [this] { return await_turn(limiter_); };
  const Loop::Guard release_if_unsent([&] { context_.budget.settle(pending.held, 0); });
  const CallLimiter::Prepare prepare = [&] { return reserve(pending); };
  const CallLimiter::Attempt once = [&] { return attempt(pending); };
  const CallLimiter::FallBack fall_back = [&](const Failure& failure) {
    return change_key(pending, failure);
  };
  const CallLimiter::Terms terms{order.failed_before, order.attempts,
                                 context_.budget.limit() ? &prepare : nullptr,
                                 platform_.backup ? &fall_back : nullptr};
  pending.reply.failure = co_await limiter_.run(once, terms);
  co_return std::move(pending.reply);
}

bool BilledCaller::change_key(PendingOrder& pending, const Failure& failure) {
  bool& backup = pending.query.with_backup_key;
  const bool is_refusal =
      failure.status == Status::login_needed || failure.status == Status::out_of_credit;
  if (is_refusal && !std::exchange(is_refused(backup), true) && !is_refused(!backup)) {
    log::warn(labelled(limiter_.name(),
                       backup ? Message("scheduling.backup_key_refused",
                                        "the backup key was refused, so only the other is used: {}",
                                        failure.message)
                              : Message("scheduling.first_key_refused",
                                        "the first key was refused, so only the other is used: {}",
                                        failure.message)));
  }
  if (is_refused(!backup)) return false;
  if (!is_refusal && (pending.has_changed_key || !CallLimiter::is_worth_retrying(failure.status)))
    return false;
  pending.has_changed_key = true;
  backup = !backup;
  return true;
}

Task<> BilledCaller::reserve(PendingOrder& pending) {
  const double worst = worst_cost(size_of(pending.query));
  const std::function<bool()> is_wanted = [this] { return !limiter_.is_closed(); };
  const bool fits = co_await context_.budget.reserve(worst, source_ == "query", is_wanted);
  if (fits) {
    pending.held = worst;
    co_return;
  }
  if (limiter_.is_closed()) co_return;
  context_.budget_reached = true;
  limiter_.stop(Message(
      "scheduling.over_budget", "the budget of {} CNY has no room for a call that may cost {}",
      fmt::format("{:g}", context_.budget.limit().value()), fmt::format("{:.4f}", worst)));
  if (source_ == "judge") context_.stop_collecting();  // More answers could not be judged.
}

/// Books a call before it is sent, so that one which is lost in a crash is still on the bill. False
/// if the limiter has closed meanwhile, as it does when the client's budget has no room.
Task<bool> BilledCaller::open_charge(PendingOrder& pending, Charge& charge,
                                     MonthlyBudget::Claim& claim) {
  using Room = MonthlyBudget::Claim::Room;
  const LedgerWriter::Write open = [&](Ledger& ledger) {
    month_.reserve(ledger, claim);
    if (claim.room == Room::granted) ledger.put_charge(context_.run.key, charge);
  };
  while (true) {
    // With no budget the worst case is still kept, for one that is given on resume.
    charge.reserved = pending.held > 0 ? pending.held : worst_cost(size_of(pending.query));
    claim = {.amount = platform_.step.price ? std::optional(charge.reserved) : std::nullopt,
             .to_leave = source_ == "query" ? context_.budget.owed_to_judges() : 0};
    co_await context_.writer.commit(open);
    if (claim.room == Room::granted) co_return true;
    // The judges that it waits for may need this part of the run's own budget.
    context_.budget.settle(std::exchange(pending.held, 0), 0);
    if (claim.room == Room::never) limiter_.stop(month_.refusal_of(claim));
    if (!limiter_.is_closed()) co_await month_.await_change();
    if (!limiter_.is_closed()) co_await reserve(pending);
    if (limiter_.is_closed()) co_return false;
  }
}

Task<std::optional<Failure>> BilledCaller::attempt(PendingOrder& pending) {
  const Order& order = pending.order;
  Query& query = pending.query;
  double& held = pending.held;
  Reply& reply = pending.reply;
  if (is_refused(query.with_backup_key) && !is_refused(!query.with_backup_key))
    query.with_backup_key = !query.with_backup_key;
  if (order.deadline) {
    pending.deadline = pending.deadline.value_or(context_.loop.now() + *order.deadline);
    const Duration left = *pending.deadline - context_.loop.now();
    if (left <= Duration::zero()) {
      context_.budget.settle(std::exchange(held, 0), 0);
      co_return Failure(Status::timeout,
                        Message("scheduling.not_answered", "not answered within {} s",
                                fmt::format("{:g}", in_seconds(*order.deadline))));
    }
    query.timeout = std::min(left, order.query.timeout.value_or(left));
  }

  Charge charge{.source = source_,
                .platform = platform_.step.id,
                .model = platform_.traits.model.value_or(platform_.step.id),
                .output_id = order.output_id};
  MonthlyBudget::Claim claim;
  const bool is_booked = co_await open_charge(pending, charge, claim);
  if (!is_booked)
    co_return Failure(Status::cancelled,
                      Message("scheduling.has_stopped", "{} has stopped", limiter_.name()));
  const Loop::Guard alive = month_.keep_alive(claim);
  const Loop::Guard settle([&] {
    context_.budget.settle(std::exchange(held, 0), charge.cost.value_or(charge.reserved));
  });

  co_await sounding::ask(context_.services, platform_, query, reply);
  price_charge(charge, reply, platform_.step.price);
  dearest_ = std::max(dearest_, charge.cost.value_or(charge.reserved));
  const std::optional<Price>& price = platform_.step.price;
  const bool lacks_search_fees = charge.searches > 0 && price && !price->search;
  if (lacks_search_fees && (context_.budget.limit() || claim.limit)) {
    limiter_.stop(Message("scheduling.searched_unasked",
                          "it searched unasked, and a budget needs the price of a search. {}",
                          how_to_price_searches()));
  }
  const LedgerWriter::Write close = [&](Ledger& ledger) {
    ledger.put_charge(context_.run.key, charge);
    month_.settle(ledger, claim, charge, charge.cost && !lacks_search_fees);
    if (order.keep) order.keep(ledger, reply);
  };
  co_await context_.writer.commit(close);
  if (!query.with_backup_key) evidence_.note_call(platform_, reply.failure);
  co_return reply.failure;
}

void price_charge(Charge& charge, const Reply& reply, const std::optional<Price>& price) {
  const ReportedUsage usage = read_usage(reply.record.details, !reply.record.text.empty());
  charge.status = name_of(reply.record.status);
  if (!usage.model.empty()) charge.model = usage.model;
  charge.input_tokens = usage.input;
  charge.output_tokens = usage.output;
  charge.searches = usage.searches;
  charge.search_requested = usage.search_requested;

  if (reply.was_turned_away && !usage.input && !usage.output) {
    charge.input_tokens = charge.output_tokens = 0;
    charge.cost = 0;
    return;
  }
  if (!price) return;
  const double known = cost_of(
      {static_cast<double>(usage.input.value_or(0)), static_cast<double>(usage.output.value_or(0)),
       static_cast<double>(usage.searches), static_cast<double>(usage.cached)},
      *price);
  const bool is_reported = usage.input || usage.output;
  const Consumption unknown{usage.input ? 0.0 : 1, usage.output ? 0.0 : 1, is_reported ? 0.0 : 1};
  if (cost_of(unknown, *price) == 0) {
    charge.cost = known;
  } else {
    charge.reserved = std::max(charge.reserved, known);
  }
}

}  // namespace sounding
