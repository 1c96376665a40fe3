// A verdict as JSON, and a reviewer's corrections of it.
#pragma once

#include "claim.hpp"

namespace sounding::facts {

Json verdict_of(std::vector<Claim> claims, std::string_view text);

/// They do not depend on the sheet, so a run can be reviewed when that has changed or gone.
Json correctable_labels();

/// The members that put the claims in words, for sheets.
Json derived_words();

Json corrected(Json verdict, const Json& correction);

}  // namespace sounding::facts
