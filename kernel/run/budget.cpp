#include "run/budget.hpp"

namespace sounding {

Task<bool> Budget::reserve(double amount, bool is_sample) {
  if (!limit_ || amount == 0) co_return true;
  // What is owed can also shrink with no call settling, as when verdicts come from the cache.
  constexpr Duration look_again = std::chrono::milliseconds(100);
  while (spent_ + reserved_ + (is_sample ? owed_to_judges() : 0) + amount > *limit_) {
    if (spent_ + amount > *limit_) co_return false;
    co_await settled_.wait(look_again);
  }
  reserved_ += amount;
  ++reservations_;
  co_return true;
}

void Budget::settle(double reserved, double cost) {
  spent_ += cost;
  if (!limit_ || reserved == 0) return;
  reserved_ = --reservations_ == 0 ? 0 : reserved_ - reserved;
  settled_.notify_all();
}

}  // namespace sounding
