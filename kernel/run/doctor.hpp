#pragma once

#include "config/node.hpp"
#include "loader/catalog.hpp"

#include <vector>

namespace sounding {

/// Says of each platform entry whether it is ready, and why: `[{name, ready, called, reason}]`.
/// With `call`, each ready one is asked one short question, with no search.
Json examine(const std::vector<Node>& entries, const Catalog& catalog,
             const std::filesystem::path& workspace, bool call);

}  // namespace sounding
