// The words of the report: figures, tables and notices.
#pragma once

#include "standings.hpp"

#include <sounding/figures.hpp>

#include <vector>

namespace sounding::brand {

std::vector<Figure> describe_figures(const Study& study);
Findings findings_of(const Standings& standings);

}  // namespace sounding::brand
