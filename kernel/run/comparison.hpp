#pragma once

#include "loader/catalog.hpp"
#include "run/workspace.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace sounding {

/// Compares two sides, each one run or several pooled, by the metrics of the last run after. The
/// result's form is in docs/plugin-reference.md. `tag` may be empty.
Json compare_runs(Workspace& workspace, const Catalog& catalog, const std::vector<Run>& runs_before,
                  const std::vector<Run>& runs_after, const std::string& tag);

/// Has each default reporter that can do so write the comparison into a folder. Gives the files.
std::vector<std::string> write_comparison(const Json& comparison, const Catalog& catalog,
                                          const std::string& language,
                                          const std::filesystem::path& folder);

}  // namespace sounding
