#pragma once

#include "ledger/ledger.hpp"

#include <map>
#include <set>

namespace sounding {

/// The records of a collection, each with its parent and with a name that it has in any collection.
class Posts {
 public:
  /// Of the records from the collectors that `is_wanted`, or from all.
  Posts(Ledger& ledger, const Run& run,
        const std::function<bool(std::string_view collector)>& is_wanted = {});

  /// Equal for the same text by the same id. An id that may be a mere row number must also be under
  /// the same parent. Empty for a record that is not here.
  std::string name_of(Key record) const;

  std::multimap<std::string, Key> by_name() const;

  /// In which these records are nobody's parent, as once they are gone.
  Posts without(const std::set<Key>& records) const;

  std::optional<Key> parent_of(Key record) const;

  /// The parent's parent and so on, up to one that has no `parent_id`.
  std::optional<Key> root_of(Key record) const;

 private:
  struct Post {
    Key key = 0;
    std::int64_t sample = 0;
    std::string id;
    std::string parent_id;
    std::string digest;  ///< Of its kind and text.
    std::string first_line;
  };

  const Post* find(Key record) const;
  const Post* parent_of(const Post& child) const;

  std::vector<Post> posts_;
  std::map<Key, std::size_t> places_;
  std::multimap<std::string, std::size_t> by_id_;
};

}  // namespace sounding
