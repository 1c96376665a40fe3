#pragma once

#include <sounding/comparison.hpp>

#include <vector>

namespace sounding {

/// Whether the targeted questions did better than the others, in sentences. `began_worse` says that
/// their first figure was clearly the worse one before.
std::vector<Phrase> lift_words(const Lift& lift, const std::vector<Figure>& figures,
                               bool began_worse);

}  // namespace sounding
