// Decides whose model it is that stands apart from its make.
#pragma once

#include "common/prose/prose.hpp"
#include "word_sense.hpp"

namespace sounding::brand {

/// Where a short model's full form starts: at Model in `Model 3/Y`. Nothing if it has no such stem.
std::optional<std::uint32_t> stem_before(Letters letters, std::uint32_t slash,
                                         std::u32string_view stem);

/// Gives each model among the candidates its reading and its bearer. One that is another make's
/// reads as a word, and one that may be anybody's as a doubtful word.
void read_models(const prose::Prose& prose, std::span<Candidate> candidates);

/// 理想L9 Max is a version of the car, but iPhone 16 Pro is another phone. Such a hit becomes
/// doubtful, and does not count.
void set_trims_apart(Letters letters, std::span<Candidate> candidates);

}  // namespace sounding::brand
