#include "scheduling/budget.hpp"

#include "ledger/team.hpp"

namespace sounding {
namespace {

/// Room can also come with no call here settling: from cached verdicts, or from another process.
constexpr Duration look_again = std::chrono::milliseconds(100);

}  // namespace

Task<bool> Budget::reserve(double amount, bool is_sample, const std::function<bool()>& is_wanted) {
  if (!limit_ || amount == 0) co_return true;
  if (shared_.writer != nullptr)
    co_return co_await reserve_shared(amount, *limit_, is_sample, is_wanted);
  while (spent_ + reserved_ + (is_sample ? owed_to_judges() : 0) + amount > *limit_) {
    if (spent_ + amount > *limit_ || !is_wanted()) co_return false;
    co_await settled_.wait(look_again);
  }
  reserved_ += amount;
  ++reservations_;
  co_return true;
}

Task<bool> Budget::reserve_shared(double amount, double limit, bool is_sample,
                                  const std::function<bool()>& is_wanted) {
  Team::Room room = Team::Room::not_yet;
  const LedgerWriter::Write ask = [&](Ledger& ledger) {
    room = Team(ledger).reserve(shared_.run, shared_.holder, amount, limit, is_sample);
  };
  while (is_wanted()) {
    co_await shared_.writer->commit(ask);
    if (room != Team::Room::not_yet) co_return room == Team::Room::reserved;
    co_await settled_.wait(look_again);
  }
  co_return false;
}

void Budget::settle(double reserved, double cost) {
  if (shared_.writer != nullptr && limit_ && reserved + cost > 0) {
    shared_.writer->submit([account = shared_, reserved, cost](Ledger& ledger) {
      Team(ledger).settle(account.run, account.holder, reserved, cost);
    });
    return settled_.notify_all();
  }
  spent_ += cost;
  if (!limit_ || reserved == 0) return;
  reserved_ = --reservations_ == 0 ? 0 : reserved_ - reserved;
  settled_.notify_all();
}

}  // namespace sounding
