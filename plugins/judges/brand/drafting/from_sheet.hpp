#pragma once

#include "draft.hpp"
#include "templates.hpp"

namespace sounding::brand {

/// Adds a fact sheet's products, and questions about their attributes.
void draft_from_sheet(Call call, const std::string& path, const Templates::OfFacts& forms,
                      Draft& draft);

}  // namespace sounding::brand
