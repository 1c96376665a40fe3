#pragma once

#include "ledger/ledger.hpp"

namespace sounding {

/// The clients of the runs that hold this evidence.
std::vector<std::string> clients_of_evidence(Ledger& ledger, const std::string& name);

}  // namespace sounding
