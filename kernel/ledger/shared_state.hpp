#pragma once

#include "ledger/state_table.hpp"

#include <atomic>
#include <mutex>

namespace sounding {

/// The ledger's StateTable for any thread, with each change committed at once. It connects when it
/// is first needed, and makes no ledger just to read from it.
class SharedState {
 public:
  /// Gives null if there is no ledger and it is not to `create` one.
  using Opener = std::function<std::unique_ptr<Ledger>(bool create)>;

  explicit SharedState(Opener open) : open_(std::move(open)) {}

  std::string get(const std::string& owner, const std::string& key);
  std::vector<StateTable::Entry> entries(const std::string& owner, const std::string& prefix);
  /// With an `expected` value it writes only in place of that one, and says whether it did.
  bool put(const std::string& owner, const std::string& key, const std::string& value,
           const std::string* expected = nullptr, std::int64_t expires_ms = 0);

  /// As StateTable's.
  std::int64_t take_turn(const std::vector<StateTable::Pace>& paces);
  void rest(const StateTable::Pace& pace);

  void write(const std::function<void(Ledger&)>& work);

  /// The run that is being carried out, if any. What it puts with an expiry is deleted with it.
  std::atomic<Key> writing_run = 0;

 private:
  bool connect(bool create);

  Opener open_;
  std::mutex mutex_;
  std::unique_ptr<Ledger> ledger_;
};

}  // namespace sounding
