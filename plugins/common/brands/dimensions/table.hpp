#pragma once

#include "attribution.hpp"
#include "common/prose/prose.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace sounding::brand {

bool has_cells(Letters letters, const prose::Line& line);

/// A line with no tab or pipe has one cell.
void split_cells(Letters letters, Range line, std::vector<Range>& cells);

/// If a table of pipes or tabs starts at the first line, attributes its keywords and returns how
/// many lines it takes. Otherwise returns 0.
std::size_t read_table(std::span<const prose::Line> lines, Owner inherited,
                       Attribution& attribution);

}  // namespace sounding::brand
