#include "ledger/store.hpp"

#include "base/loop.hpp"

namespace sounding {
namespace {

std::int64_t now_us() { return wall_time().time_since_epoch().count(); }

}  // namespace

std::string Store::get(const std::string& owner, const std::string& key) {
  const std::lock_guard lock(mutex_);
  return connect(false) ? Memory(*ledger_).get(owner, key, unix_ms(wall_time())) : "";
}

std::vector<Memory::Entry> Store::entries(const std::string& owner, const std::string& prefix) {
  const std::lock_guard lock(mutex_);
  if (!connect(false)) return {};
  return Memory(*ledger_).entries(owner, prefix, unix_ms(wall_time()));
}

bool Store::put(const std::string& owner, const std::string& key, const std::string& value,
                const std::string* expected, std::int64_t expires_ms) {
  bool written = false;
  write([&](Ledger& ledger) {
    Memory memory(ledger);
    memory.lock(owner);
    written = expected == nullptr || memory.get(owner, key, unix_ms(wall_time())) == *expected;
    if (written) memory.put(owner, key, value, expires_ms, writing_run);
  });
  return written;
}

std::int64_t Store::take_turn(const std::vector<Memory::Pace>& paces) {
  std::int64_t wait_us = 0;
  write([&](Ledger& ledger) { wait_us = Memory(ledger).take_turn(paces, now_us()); });
  return wait_us;
}

void Store::rest(const Memory::Pace& pace) {
  write([&](Ledger& ledger) { Memory(ledger).rest(pace, now_us()); });
}

void Store::write(const std::function<void(Ledger&)>& work) {
  const std::lock_guard lock(mutex_);
  connect(true);
  ledger_->transaction([&] { work(*ledger_); });
}

bool Store::connect(bool create) {
  if (!ledger_) ledger_ = open_(create);
  return ledger_ != nullptr;
}

}  // namespace sounding
