#pragma once

#include "counts.hpp"

#include <span>

namespace sounding::facts {

/// A mistake with its key.
using Listed = std::pair<std::string, const Mistake*>;

/// 理想L9的价格说成45.98万, for a heading.
Phrase heading_of(const Mistake& mistake);

/// The assistants that made it, each with how often.
Phrase platforms_of(const Mistake& mistake);

/// Its pages, those that were most often cited at its sentence first.
std::vector<std::pair<std::string, CitedPage>> pages_of(const Mistake& mistake);

Table mistakes_table(std::span<const Listed> mistakes);
Table pages_table(std::span<const Listed> mistakes);
Table facts_table(Call call, const FactCounts& counts);

/// Adds the gist and the key findings. The commonest mistake is the first.
void add_summary(const FactCounts& counts, std::span<const Listed> mistakes, Findings& findings);

/// Adds the memo, and an alert for each mistake that is new.
void add_news(Call call, std::span<const Listed> mistakes, Findings& findings);

}  // namespace sounding::facts
