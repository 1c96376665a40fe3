#pragma once

#include "run/workspace.hpp"
#include "workbench/premises.hpp"

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

namespace sounding::workbench {

/// Makes runs' figures and files again after reviews, so that no reviewer waits for that. What is
/// still owed is in the ledger, and outlives the process. For any thread.
class Refresher {
 public:
  explicit Refresher(const Premises& premises);

  /// Says that a record of the run has a new review.
  void note_review(Workspace& workspace, const Run& run);

  /// Whether the run's figures lack a review.
  bool is_behind(const Run& run);

  /// Brings an ended run up to date now. That includes a directory that is absent here, or that is
  /// older than what a teammate has made of the run.
  void catch_up(Workspace& workspace, const Run& run);

 private:
  void serve(const std::stop_token& stop);
  void catch_up_with_all();

  const Premises& premises_;
  Workspace workspace_;
  std::string machine_;  ///< A team's workbenches each have their own run directories.
  std::set<std::string> warned_;
  std::mutex working_;
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool has_news_ = true;
  std::jthread thread_;
};

/// By its id alone. A run whose process died is "interrupted". Throws a Refusal if there is none.
Run run_with_id(Workspace& workspace, const std::string& id);

}  // namespace sounding::workbench
