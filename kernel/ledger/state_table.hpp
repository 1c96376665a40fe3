#pragma once

#include "ledger/ledger.hpp"

#include <string>
#include <utility>
#include <vector>

namespace sounding {

/// The part of the ledger that belongs to no run: named state, and whose turn it is.
class StateTable {
 public:
  using Entry = std::pair<std::string, std::string>;
  using Pace = std::pair<std::string, std::int64_t>;  ///< A key, and microseconds.

  explicit StateTable(Ledger& ledger) : sql_(ledger.sql()) {}

  /// `owner` is a plugin's id, or a part of the kernel. What is absent or has expired is empty.
  std::string get(const std::string& owner, const std::string& key, std::int64_t now_ms);
  /// What expires is also removed with the `run` that put it.
  void put(const std::string& owner, const std::string& key, const std::string& value,
           std::int64_t expires_ms, Key run = 0);
  /// Keeps others from the owner's state until the transaction ends.
  void lock(const std::string& owner) { sql_.lock("state " + owner); }
  std::vector<Entry> entries(const std::string& owner, const std::string& prefix,
                             std::int64_t now_ms);

  /// Books `span_us` of a pacing key's time and returns its start: no earlier than now, and
  /// `interval_us` after the last turn that was booked, whatever the interval was then.
  std::int64_t reserve_time(const std::string& key, std::int64_t now_us, std::int64_t interval_us,
                            std::int64_t span_us);

  /// Takes all the keys and gives 0 or, taking none, how long it is until all are free.
  std::int64_t take_turn(const std::vector<Pace>& paces, std::int64_t now_us);
  void rest(const Pace& pace, std::int64_t now_us);

 private:
  std::int64_t begin_pacing(std::int64_t now_us);
  std::int64_t paced_until(const std::string& key, std::int64_t now_us);
  void pace_until(const std::string& key, std::int64_t now_us, std::int64_t until_us);

  sql::Connection& sql_;
};

}  // namespace sounding
