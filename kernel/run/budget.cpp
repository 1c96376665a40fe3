#include "run/budget.hpp"

namespace sounding {

Task<bool> Budget::reserve(double amount) {
  if (!limit_ || amount == 0) co_return true;
  const Loop::Guard my_turn = co_await queue_.enter();
  while (spent_ + reserved_ + amount > *limit_) {
    if (reservations_ == 0 || spent_ + amount > *limit_) co_return false;
    co_await settled_.wait();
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
