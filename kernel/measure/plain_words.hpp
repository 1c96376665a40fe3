#pragma once

#include <sounding/comparison.hpp>

namespace sounding {

/// Answers "did it move?" for one metric of a comparison, as sentences in English and Chinese. The
/// first is about the metric's first figure.
std::vector<Phrase> plain_words(const ComparedMetric& metric,
                                const std::vector<std::string>& channels);

/// One figure's change, which must have a p-value. `place` is a platform, or empty for all. `looks`
/// is the number of figures among which this one was picked for having moved.
Phrase change_words(const Figure& figure, const Change& change, const std::string& place,
                    int looks = 1);

}  // namespace sounding
