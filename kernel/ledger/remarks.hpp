#pragma once

#include "ledger/ledger.hpp"

#include <sounding/json.hpp>

#include <map>

namespace sounding {

/// What people have noted of the things in metrics' tables, by a key that is a cell of such a
/// table.
///
/// Each run whose tables have the key holds a copy, as one of its documents. A remark therefore
/// belongs to those runs' client, and is deleted with the last of them.
class Remarks {
 public:
  explicit Remarks(Ledger& ledger) : ledger_(ledger) {}

  /// The latest `{revision, changed_at, value}` of each key.
  std::map<std::string, Json, std::less<>> of_client(const std::string& client);

  /// Gives a run its copies. `findings` are its tables, as they are stored. For a transaction.
  void copy_to(const Run& run, std::string_view findings);

  /// Gives the keys one value, in these runs of a client, and outdates the runs that
  /// show it. False, with nothing written, unless `based_on` is the keys' latest revision.
  bool put(const std::vector<Run>& runs, const std::vector<std::string>& keys, const Json& value,
           std::int64_t based_on, const std::string& time, Outdated what);

  /// From all the runs of a client. For a transaction.
  void remove(const std::string& client, const std::string& key);

 private:
  Ledger& ledger_;
};

}  // namespace sounding
