#pragma once

#include "host/host_call.hpp"
#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

namespace sounding {

/// The `history` of a run's report, as docs/plugins/reference.md describes it: the series of its
/// metrics up to its own points, with what changed on the way. `collected_at` and `partial` are
/// as in that report.
std::vector<HistoryEntry> history_of(Workspace& workspace, const Catalog& catalog, const Run& run,
                                     const std::string& collected_at, bool partial);

/// How a metric's leading group has changed since the collection before.
struct LastStep {
  std::string since;
  Group then;  ///< Its own figures, over all that it had.
  WithPlatforms<ChangedGroup> group;
};

/// Nothing for the first collection of a series, and where the two cannot be compared.
std::optional<LastStep> last_step(Workspace& workspace, const Catalog& catalog, const Run& run,
                                  const std::string& metric);

/// The query service for one metric's `conclude`, which also gives the memos of its series.
/// `report` is the run's, and needs no metrics yet. All the arguments must outlive the result.
HostCall::Query with_memos(const HostCall::Query& query, Ledger& ledger, const Run& run,
                           const Report& report, const MetricDescription& metric);

}  // namespace sounding
