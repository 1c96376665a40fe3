#pragma once

#include "formats/node.hpp"
#include "loader/catalog.hpp"

namespace sounding {

/// The questions of a config that answers are rejudged with, for their tags and weights. Empty,
/// with a warning, if they cannot be read. Throws InputError only for a weight that cannot be used.
Json questions_for_rejudging(const Node& root, const Catalog& catalog,
                             const std::filesystem::path& workspace);

}  // namespace sounding
