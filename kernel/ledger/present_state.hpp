#pragma once

#include "ledger/ledger.hpp"

namespace sounding {

/// Gives a restored ledger what going back to a backup must not undo: who has access, what clients
/// may spend and have spent, and how far schedules have come.
void keep_present_state(Ledger& present, Ledger& restored);

}  // namespace sounding
