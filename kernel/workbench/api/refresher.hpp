#pragma once

#include "workbench/server_options.hpp"
#include "workspace/workspace.hpp"

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

namespace sounding::workbench {

/// Makes runs' figures and files again after reviews, so that no reviewer waits for that. What is
/// still owed is in the ledger, and outlives the process. For any thread.
class Refresher {
 public:
  explicit Refresher(const ServerOptions& setup);

  void note_review();

  /// Brings a run up to date now.
  void catch_up(Workspace& workspace, const Run& run) const;

 private:
  void serve(const std::stop_token& stop);
  void catch_up_with_all();

  const ServerOptions& setup_;
  Workspace workspace_;
  std::set<std::string> warned_;
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool has_news_ = true;
  std::jthread thread_;
};

/// By its id alone, as it stands. Throws a Refusal if there is none.
Run run_with_id(Workspace& workspace, const std::string& id);

}  // namespace sounding::workbench
