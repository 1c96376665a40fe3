#pragma once

#include "citation_counts.hpp"

#include <sounding/figures.hpp>

#include <vector>

namespace sounding::citing {

/// Which answers are outside the rates, and which sources outside the tables.
std::vector<Phrase> notices_of(const CitationCounts& citation_counts);

}  // namespace sounding::citing
