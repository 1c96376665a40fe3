#pragma once

#include "page_kinds.hpp"
#include "sites.hpp"

#include <sounding/figures.hpp>

namespace sounding::citing {

/// Moves the library's long lists to the appendix, and says what each site and page in them is.
void describe_sources(const Sites& sites, const PageKinds& page_kinds, Findings& findings);

}  // namespace sounding::citing
