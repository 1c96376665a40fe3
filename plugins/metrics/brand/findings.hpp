// The words of the report: figures, tables and notices.
#pragma once

#include "standings.hpp"

#include <sounding/figures.hpp>
#include <sounding/traits.hpp>

#include <vector>

namespace sounding::brand {

/// The most rows of the table `other_brands`.
constexpr std::size_t most_other_brands = 100;

std::vector<Figure> describe_figures(const Study& study);

/// The trait `hidden`: the figures that would only crowd a report.
sounding::ByName<Hidden> hidden_figures(const Study& study);

/// The trait `related`: one rank, among all brands and then among the tracked.
Names related_figures(const Study& study);

/// The trait `order`: what a client asks about first.
Names leading_figures();

/// The traits `scorecard` and `sheets`, which lay out the workbook.
Json scorecard_of(const Study& study);
Json sheet_layouts();

/// The brands that shares and ranks are among.
Phrase among_whom(const Study& study);

Phrase gist_of(const Standings& standings);
std::vector<Phrase> key_findings_of(const Standings& standings);
std::vector<Table> tables_of(const Standings& standings);
std::vector<Phrase> notices_of(const Standings& standings);

/// Of names that were not counted, or were counted without being listed.
void add_name_notices(const Standings& standings, std::vector<Phrase>& notices);

}  // namespace sounding::brand
