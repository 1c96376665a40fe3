#pragma once

#include "stats/changes.hpp"

#include <vector>

namespace sounding {

/// Whether the targeted questions did better than the others, in sentences.
std::vector<Phrase> lift_words(const Changes::Lifted& lift, const std::vector<Figure>& figures);

}  // namespace sounding
