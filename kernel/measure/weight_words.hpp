// What reports say of weights. Metrics know nothing of them, so their own tables and sentences
// count each answer once, beside figures that do not.
#pragma once

#include "stats/sums.hpp"

#include <sounding/metric_result.hpp>

#include <string>
#include <vector>

namespace sounding {

/// Sets `is_weighted`, and says which of the result's numbers are and which are not.
void mark_as_weighted(MetricResult& result, const Sums& sums);

/// For a run that has weights: says so where they could not be used.
void note_what_is_unweighted(MetricResult& result, const std::vector<std::string>& lacking_weights);

/// What a comparison's summary says of the sides' weights.
std::vector<Phrase> weight_words(const Sums& before, const Sums& after,
                                 const std::vector<std::string>& lacking_weights);

}  // namespace sounding
