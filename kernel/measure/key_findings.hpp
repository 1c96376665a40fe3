// What a report opens with, and which moves of its figures people are told of.
#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

namespace sounding {

/// Gives the metrics an alert for each figure that has clearly moved since the collection before,
/// and leaves them at most five key findings in all. The run's points must be stored.
void settle_findings(Workspace& workspace, const Catalog& catalog, const Run& run, Report& report);

}  // namespace sounding
