#include "ledger/shared_state.hpp"

#include "base/loop.hpp"

namespace sounding {
namespace {

std::int64_t now_us() { return wall_time().time_since_epoch().count(); }

}  // namespace

std::string SharedState::get(const std::string& owner, const std::string& key) {
  const std::lock_guard lock(mutex_);
  return connect(false) ? StateTable(*ledger_).get(owner, key, unix_ms(wall_time())) : "";
}

std::vector<StateTable::Entry> SharedState::entries(const std::string& owner,
                                                    const std::string& prefix) {
  const std::lock_guard lock(mutex_);
  if (!connect(false)) return {};
  return StateTable(*ledger_).entries(owner, prefix, unix_ms(wall_time()));
}

bool SharedState::put(const std::string& owner, const std::string& key, const std::string& value,
                      const std::string* expected, std::int64_t expires_ms) {
  bool written = false;
  write([&](Ledger& ledger) {
    StateTable memory(ledger);
    memory.lock(owner);
    written = expected == nullptr || memory.get(owner, key, unix_ms(wall_time())) == *expected;
    if (written) memory.put(owner, key, value, expires_ms, writing_run);
  });
  return written;
}

std::int64_t SharedState::take_turn(const std::vector<StateTable::Pace>& paces) {
  std::int64_t wait_us = 0;
  write([&](Ledger& ledger) { wait_us = StateTable(ledger).take_turn(paces, now_us()); });
  return wait_us;
}

void SharedState::rest(const StateTable::Pace& pace) {
  write([&](Ledger& ledger) { StateTable(ledger).rest(pace, now_us()); });
}

void SharedState::write(const std::function<void(Ledger&)>& work) {
  const std::lock_guard lock(mutex_);
  connect(true);
  ledger_->transaction([&] { work(*ledger_); });
}

bool SharedState::connect(bool create) {
  if (!ledger_) ledger_ = open_(create);
  return ledger_ != nullptr;
}

}  // namespace sounding
