#pragma once

#include "config/experiment.hpp"
#include "loader/catalog.hpp"

#include <filesystem>

namespace sounding {

/// Reads an experiment file, giving the short forms of its keys their full names.
Node load_experiment(const std::filesystem::path& path);

/// Checks an experiment and makes every choice in it. Every mistake is an InputError.
Experiment resolve_experiment(const Node& root, const Catalog& catalog,
                              const std::filesystem::path& workspace);

/// As above, but only what happens after collection: judges, metrics and reporters.
Experiment resolve_analysis(const Node& root, const Catalog& catalog,
                            const std::filesystem::path& workspace);

}  // namespace sounding
