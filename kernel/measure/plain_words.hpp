#pragma once

#include <sounding/json.hpp>

namespace sounding {

/// Answers "did it move?" for one metric of a comparison, as sentences in English and Chinese. The
/// first is about the metric's first figure.
Json plain_words(const Json& metric);

}  // namespace sounding
