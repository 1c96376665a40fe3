#include "scheduling/monthly_budget.hpp"

#include "workspace/clients.hpp"
#include "workspace/spending.hpp"

#include <fmt/format.h>

#include <random>

namespace sounding {
namespace {

/// Other processes do not say when their calls settle.
constexpr Duration look_at_the_month_again = std::chrono::milliseconds(100);

Spending::Hold& hold_of(Spending& spending, const std::string& holder) {
  const auto found = std::ranges::find(spending.holds, holder, &Spending::Hold::holder);
  return found != spending.holds.end() ? *found
                                       : spending.holds.emplace_back(Spending::Hold{holder});
}

MonthlyBudget::Claim::Room room_for(const MonthlyBudget::Claim& claim, const Spending& spending) {
  using Room = MonthlyBudget::Claim::Room;
  if (!claim.limit) return Room::granted;
  if (!claim.amount || spending.gone() + *claim.amount > *claim.limit) return Room::never;
  return spending.amount() + claim.to_leave + *claim.amount > *claim.limit ? Room::not_yet
                                                                           : Room::granted;
}

}  // namespace

MonthlyBudget::MonthlyBudget(Loop& loop, LedgerWriter& writer, std::string client)
    : loop_(loop),
      writer_(writer),
      client_(std::move(client)),
      holder_(fmt::format("{:08x}{:08x}", std::random_device()(), std::random_device()())),
      changed_(loop) {}

void MonthlyBudget::reserve(Ledger& ledger, Claim& claim) const {
  if (client_.empty()) return;
  claim.limit = monthly_budget_of(ledger, client_);
  if (claim.amount == 0.0) return;
  change_spending(ledger, client_, claim.at, [&](Spending& spending) {
    claim.room = room_for(claim, spending);
    if (claim.room != Claim::Room::granted) return;
    Spending::Hold& hold = hold_of(spending, holder_);
    hold.amount += claim.amount.value_or(0);
    ++hold.calls;
    hold.seen_ms = unix_ms(wall_time());
  });
}

void MonthlyBudget::settle(Ledger& ledger, const Claim& claim, const Charge& charge,
                           bool is_whole) const {
  const bool is_held = claim.amount != 0.0;
  if (client_.empty() || (!is_held && is_whole && charge.cost == 0.0)) return;
  change_spending(ledger, client_, claim.at, [&](Spending& spending) {
    spending.settled += charge.cost.value_or(charge.reserved);
    spending.unknown_calls += is_whole ? 0 : 1;
    if (!is_held) return;
    Spending::Hold& hold = hold_of(spending, holder_);
    hold.amount -= claim.amount.value_or(0);
    --hold.calls;
    std::erase_if(spending.holds, [](const Spending::Hold& each) { return each.calls <= 0; });
  });
}

Loop::Guard MonthlyBudget::keep_alive(const Claim& claim) {
  if (!claim.limit || claim.amount == 0.0) return {};
  if (in_flight_++ == 0) pulse_later();
  return Loop::Guard([this] {
    if (--in_flight_ == 0) next_pulse_ = {};
    changed_.notify_all();
  });
}

void MonthlyBudget::pulse_later() {
  next_pulse_ = loop_.after(Spending::Hold::pulse, [this] {
    writer_.submit([client = client_, holder = holder_](Ledger& ledger) {
      change_spending(ledger, client, wall_time(), [&](Spending& spending) {
        for (Spending::Hold& hold : spending.holds) {
          if (hold.holder == holder) hold.seen_ms = unix_ms(wall_time());
        }
      });
    });
    pulse_later();
  });
}

Task<> MonthlyBudget::await_change() { return changed_.wait(look_at_the_month_again); }

Message MonthlyBudget::refusal_of(const Claim& claim) const {
  if (!claim.amount)
    return Message("scheduling.month_needs_its_price",
                   "it has no price, and the client '{}' now has a monthly budget", client_);
  // With no amounts, since the client reads the run's notices.
  return Message("scheduling.over_monthly_budget",
                 "the monthly budget of the client '{}' has no room for another call. Resume the "
                 "run once it is raised, or next month",
                 client_);
}

}  // namespace sounding
