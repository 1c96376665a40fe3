#pragma once

#include "stats/sums.hpp"

#include <sounding/json.hpp>

namespace sounding {

/// A metric's descriptions of its figures, with the optional members filled in. Throws if they are
/// malformed.
Json complete_figures(const Json& described);

inline bool is_fraction(const Json& figure) {
  return figure["unit"] == "rate" || figure["unit"] == "share";
}

/// `total`, `by_platform`, `by_question` and `by_question_type`, as reporters get them.
Json groups_of(const Sums& sums, const Json& figures);

/// One group for each label.
Json groups_by_label(const Sums& sums, const Json& figures);

/// The group that a metric of a report or a comparison leads with.
const Json& leading_group(const Json& metric);

}  // namespace sounding
