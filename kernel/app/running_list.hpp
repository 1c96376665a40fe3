#pragma once

#include "host/host_call.hpp"
#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

namespace sounding {

/// What one metric has found in all the runs of one client, for a command of that metric that has
/// the argument `client`. docs/plugins/metrics.md describes what the command is given.
class RunningList {
 public:
  static bool is_asked_by(const Command& command);

  /// With no `client`: the runs that have none or, failing those, the only client's.
  RunningList(Workspace& workspace, const Catalog& catalog, const Plugin& metric,
              const Json& client);

  /// `{name, all, refreshing}`, which replaces the argument in the request.
  Json description() const;

  const std::string& client() const { return client_; }

  HostCall::Query query();

  /// Keeps a result's `remark`. False if someone else's came first.
  bool keep(const Json& remark);

 private:
  void measure_older_runs(const Catalog& catalog);
  void each_findings(const std::string& kind, const HostCall::Query::EarlierVisitor& visit);
  void each_collected(const HostCall::Query::EarlierVisitor& visit);

  Workspace& workspace_;
  std::string type_;
  std::string client_;
  std::vector<std::string> clients_;
  std::vector<Run> runs_;  ///< Newest first.
};

}  // namespace sounding
