#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

#include <string>
#include <vector>

namespace sounding {

/// Each member may be empty.
struct ComparisonRequest {
  std::string tag;                    ///< Also compare for each of its values.
  std::string treated;                ///< `TAG=VALUE`: the questions whose lift is wanted.
  std::vector<std::string> channels;  ///< Two platforms to set against each other.
};

/// Compares two sides, each one run or several pooled, by the metrics of the last run after. Sides
/// that are given against the order of collection change places.
Comparison compare_runs(Workspace& workspace, const Catalog& catalog,
                        const std::vector<Run>& runs_before, const std::vector<Run>& runs_after,
                        const ComparisonRequest& request);

}  // namespace sounding
