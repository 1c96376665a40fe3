// Slips that would put a run into the wrong series, or at the wrong place in it.
#pragma once

#include "workspace/workspace.hpp"

namespace sounding {

/// Throws InputError if one client's answers would be judged for another.
void check_client_of_rejudging(const Run& earlier, const std::string& client);

/// For a collection that has just ended.
void warn_of_slips(Ledger& ledger, const Run& run);

}  // namespace sounding
