#pragma once

#include "config/experiment.hpp"
#include "ledger/ledger.hpp"

#include <deque>
#include <vector>

namespace sounding {

/// A record with no parent and those whose `parent_id` is its id, or one whose parent is not there.
struct Family {
  std::vector<Key> members;
  std::vector<Key> judged;  ///< Those that have a result already.
};

std::vector<StoredRecord> members_of(Ledger& ledger, const Family& family);

/// The families, among the records that the judge reads, that lack a result within these samples.
std::deque<Family> unjudged_families(Ledger& ledger, const Run& run, const Step& judge,
                                     const std::deque<std::int64_t>& samples);

}  // namespace sounding
