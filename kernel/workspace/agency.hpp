// Whose name and logo the reports to send bear.
#pragma once

#include "ledger/shared_state.hpp"

namespace sounding {

/// Either member may be empty.
struct Agency {
  /// "png" or "jpeg". Empty where the logo is neither.
  std::string logo_type() const;

  std::string name;
  std::string logo;  ///< The picture's bytes.
};

Agency agency_of(SharedState& shared_state);

/// Throws InputError for a name or a logo that a report could not show.
void save_agency(SharedState& shared_state, const Agency& agency);

}  // namespace sounding
