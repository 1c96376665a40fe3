#include "run/meter.hpp"

#include "run/details.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sounding {

Meter::Meter(RunContext& context, const Instance& platform, Lane& lane, std::string source)
    : context_(context),
      platform_(platform),
      lane_(lane),
      source_(std::move(source)),
      forecast_(platform) {}

Task<Reply> Meter::ask(const Query& query, const std::string& output_id, const Keep& keep) {
  Charge charge{.source = source_,
                .platform = platform_.step.id,
                .model = platform_.traits.value("model", platform_.step.id),
                .output_id = output_id};
  if (context_.budget.limit()) {
    const bool reserved = co_await reserve(charge, query.text.size() + query.options.size());
    if (!reserved) co_return Reply{.failure = Failure(Status::cancelled, "it was not sent")};
  }
  const Loop::Guard settle(
      [&] { context_.budget.settle(charge.reserved, charge.cost.value_or(charge.reserved)); });
  if (charge.reserved > 0) {
    // Before sending, so that a call lost in a crash still counts against the budget.
    const LedgerWriter::Write open = [&](Ledger& ledger) {
      ledger.put_charge(context_.run.key, charge);
    };
    co_await context_.writer.commit(open);
  }

  Reply reply = co_await sounding::ask(context_.services, platform_, query);
  price(charge, reply);
  const LedgerWriter::Write close = [&](Ledger& ledger) {
    ledger.put_charge(context_.run.key, charge);
    if (keep) keep(ledger, reply);
  };
  co_await context_.writer.commit(close);
  co_return reply;
}

Task<bool> Meter::reserve(Charge& charge, std::size_t question_bytes) {
  const Consumption worst = forecast_.at_worst(static_cast<double>(question_bytes));
  // A call that has cost more than the forecast shows what the next one can cost.
  charge.reserved = std::max(dearest_, cost_of(worst, platform_.step.price.value()));
  const bool fits = co_await context_.budget.reserve(charge.reserved);
  if (!fits) {
    lane_.stop(fmt::format("the budget of {:g} CNY has no room for a call that may cost {:.4f}",
                           context_.budget.limit().value(), charge.reserved));
    context_.budget_reached = true;
  } else if (lane_.is_closed()) {
    context_.budget.settle(charge.reserved, 0);
  }
  co_return !lane_.is_closed();
}

void Meter::price(Charge& charge, const Reply& reply) {
  const ReportedUsage usage = read_usage(reply.record.details);
  const std::optional<Price>& price = platform_.step.price;
  charge.status = reply.record.status;
  if (!usage.model.empty()) charge.model = usage.model;
  charge.input_tokens = usage.input;
  charge.output_tokens = usage.output;
  charge.searches = usage.searches;
  charge.search_requested = usage.search_requested;

  if (reply.was_turned_away && !usage.input && !usage.output) {
    charge.input_tokens = charge.output_tokens = 0;
    charge.cost = 0;
  } else if (price && usage.input && usage.output) {
    charge.cost = cost_of({static_cast<double>(*usage.input), static_cast<double>(*usage.output),
                           static_cast<double>(usage.searches), static_cast<double>(usage.cached)},
                          *price);
  } else if (price && cost_of({1, 1, 1}, *price) == 0) {
    charge.cost = 0;
  }
  dearest_ = std::max(dearest_, charge.cost.value_or(0));
}

}  // namespace sounding
