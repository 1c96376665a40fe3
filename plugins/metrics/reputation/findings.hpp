// What the metric says when all answers are counted.
#pragma once

#include "counts.hpp"
#include "gaps.hpp"
#include "queue.hpp"

#include <vector>

namespace sounding::reputation {

std::vector<Table> tables_of(Call call, const Counts& counts, const Gaps& gaps);

Phrase gist_of(const Counts& counts);
std::vector<Phrase> key_findings_of(const Counts& counts, const Gaps& gaps);
std::vector<Phrase> notices_of(const Counts& counts, const Queue& queue, bool has_model);

/// The themes of criticism, or null if no answer tells.
Json memo_of(const Counts& counts);
std::vector<Alert> alerts_of(Call call, const Counts& counts);

}  // namespace sounding::reputation
