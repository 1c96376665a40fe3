#pragma once

#include "scheduling/run_context.hpp"
#include "team/claim_loop.hpp"
#include "team/worker_policy.hpp"
#include "workspace/workspace.hpp"

#include <map>

namespace sounding {

/// Takes the samples of any run in the team's ledger that this machine has the plugin, key or login
/// for.
class Worker {
 public:
  struct Settings {
    Node config;  ///< May be null.
    std::vector<std::string> platforms;
    bool exit_when_idle = false;
    Duration lease;
  };

  Worker(Workspace& workspace, const Catalog& catalog, Settings settings);

  /// Gives `{worker, samples, refused: [{run_id, platform, reason}]}` once it is stopped, or idle.
  Json run();

  /// Claims nothing more, and gives calls in flight this long. Any thread may call it.
  void request_stop(Duration grace);

 private:
  using Place = std::pair<Key, std::string>;

  Task<> work(const ClaimLoop::Shared& shared);
  void fail(const std::exception_ptr& error);
  void attend(const ClaimLoop::Shared& shared, const std::vector<Offer>& offers);
  void consider(const ClaimLoop::Shared& shared, const Offer& offer);

  Workspace& workspace_;
  const Catalog& catalog_;
  Settings settings_;
  Json browser_;
  WorkerPolicy policy_;
  Loop loop_;
  Halt halt_;
  std::function<void(Duration)> on_stop_;
  std::map<Place, std::unique_ptr<ClaimLoop>> claim_loops_;
  bool has_just_ended_ = false;
  std::exception_ptr error_;
  std::int64_t samples_ = 0;
  Json refused_ = Json::array();
};

}  // namespace sounding
