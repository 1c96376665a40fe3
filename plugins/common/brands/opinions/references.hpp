// Finds the words that stand for a name: 前者, 后者, and "which" after one.
#pragma once

#include "../matching/mention.hpp"
#include "vocabulary.hpp"

#include <span>
#include <vector>

namespace sounding::brand {

/// Adds a mention for each such cue, and keeps `names` in order. Where it is unclear who is meant,
/// the mention's brand is `no_index`.
void add_references(Letters letters, std::span<const Cue> cues, std::vector<Mention>& names);

}  // namespace sounding::brand
