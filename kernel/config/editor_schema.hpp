#pragma once

#include "loader/catalog.hpp"

namespace sounding {

/// A JSON Schema of experiments, with the parameters of each plugin and preset, for editors.
Json editor_schema(const Catalog& catalog);

}  // namespace sounding
