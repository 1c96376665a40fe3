#pragma once

#include "ledger/shared_state.hpp"

#include <set>
#include <string>

namespace sounding {

/// What people have put out of their lists. Nothing of it is lost, and no figure changes. It is
/// read once, when the object is made.
class Archive {
 public:
  /// A thing that can be archived.
  struct Item {
    static Item client(const std::string& name) { return {dump({"client", name})}; }
    static Item run(const std::string& id) { return {dump({"run", id})}; }
    static Item experiment(const std::string& client, const std::string& id) {
      return {dump({"experiment", client, id})};
    }

    std::string key;
  };

  explicit Archive(SharedState& shared_state);

  /// Whether this very item was archived.
  bool has(const Item& item) const { return keys_.contains(item.key); }

  /// Whether it was archived, or what it belongs to.
  bool covers(const std::string& client, const std::string& experiment) const;
  bool covers(const Run& run) const;

  void set(const Item& item, bool is_archived);

 private:
  SharedState& shared_state_;
  std::set<std::string> keys_;
};

}  // namespace sounding
