// The service tables that reach the ledger's StateTable.
#pragma once

#include <sounding/abi/pacing.h>
#include <sounding/abi/state.h>

namespace sounding {

extern const sounding_state state_service;
extern const sounding_pacing pacing_service;

}  // namespace sounding
