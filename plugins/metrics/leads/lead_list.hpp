// One list of leads over all the analyses of a client, by person.
#pragma once

#include "follow_up.hpp"

#include <sounding/table.hpp>

namespace sounding::leads {

struct Person {
  /// Their own id and their leads'.
  std::vector<std::string> keys() const;

  std::string id;
  std::string who;
  /// The newest first. Each has the cells of its row by their columns' ids, with `run_id`, `judge`,
  /// `first_seen` and `is_current`.
  std::vector<Json> leads;
  FollowUp follow_up;
};

struct LeadList {
  std::vector<Person> people;  ///< Those with the newest leads first.
  std::size_t runs = 0;
  std::size_t runs_left_out = 0;  ///< Their tables have no ids.
};

/// Archived analyses have no part in it, and archived people are marked in their `follow_up`.
///
/// A post is a lead if, for any brief and its revisions, the newest verdict says so. Someone with a
/// state or a note stays, even when none of their posts is.
LeadList read_list(Call call);

}  // namespace sounding::leads
