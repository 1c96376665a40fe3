#include "workspace/spending.hpp"

#include "base/text.hpp"
#include "workspace/clients.hpp"

#include <sounding/digest.hpp>

namespace sounding {
namespace {

constexpr const char* spending_owner = "kernel/spending";

/// It outlasts a client who is deleted, and so does not show the name.
std::string spending_key(const std::string& client, Instant time) {
  return spending_month(time) + '/' + sha256(client).substr(0, 32);
}

}  // namespace

std::string spending_month(Instant time) {
  constexpr std::chrono::hours beijing(8);
  return format_time(unix_ms(time + beijing), "%Y-%m");
}

double Spending::amount() const {
  double sum = settled;
  for (const Hold& hold : holds) sum += hold.amount;
  return sum;
}

double Spending::gone() const {
  const std::int64_t silent_since = unix_ms(wall_time() - 5 * Hold::pulse);
  double sum = settled;
  for (const Hold& hold : holds) sum += hold.seen_ms < silent_since ? hold.amount : 0;
  return sum;
}

Spending spending_of(Ledger& ledger, const std::string& client, Instant time) {
  const std::string kept = StateTable(ledger).get(spending_owner, spending_key(client, time), 0);
  return kept.empty() ? Spending() : read_as<Spending>(Json::parse(kept));
}

void change_spending(Ledger& ledger, const std::string& client, Instant time,
                     const std::function<void(Spending&)>& change) {
  StateTable state(ledger);
  state.lock(spending_owner);
  Spending spending = spending_of(ledger, client, time);
  const std::string before = json_text(spending);
  change(spending);
  if (const std::string after = json_text(spending); after != before)
    state.put(spending_owner, spending_key(client, time), after, 0);
}

bool can_afford(Ledger& ledger, const std::string& client, double cost) {
  const std::optional<double> limit = cost > 0 ? monthly_budget_of(ledger, client) : std::nullopt;
  return !limit || spending_of(ledger, client, wall_time()).gone() + cost <= *limit;
}

}  // namespace sounding
