// Tags describe questions, so one that is added later also holds for the earlier answers.
#pragma once

#include "ledger/ledger.hpp"

#include <sounding/json.hpp>

namespace sounding {

/// Gives a collection's questions and answers the tags that they lack, from the same questions in
/// another dataset, and outdates its runs. A tag that they have stays as it is.
void add_tags(Ledger& ledger, const Run& collection, const Json& questions);

/// Does so for the earlier collections in the series of a run that asked these questions.
void add_tags_to_earlier(Ledger& ledger, const Run& run, const Json& questions);

}  // namespace sounding
