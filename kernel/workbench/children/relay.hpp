#pragma once

#include "workbench/api/jobs.hpp"
#include "workbench/auth/user.hpp"
#include "workbench/children/child_pool.hpp"
#include "workbench/http/messages.hpp"

#include <atomic>

namespace sounding::workbench {

/// Has children answer the requests that need plugins, and follows those that become jobs. For any
/// thread.
class Relay {
 public:
  explicit Relay(ChildPool& children) : children_(children) {}

  /// Throws the child's error, or its Crash.
  Response answer(const Request& request, const User& user, Jobs& jobs);

  /// Requests get only a moment more, so that no plugin holds up the end.
  void close();

 private:
  isolation::Note ask(Child& child, isolation::Note request);
  Json follow(Job& job, Child child, const isolation::Note& request, bool outlasts_crashes);

  ChildPool& children_;
  std::mutex mutex_;
  std::condition_variable vacated_;
  int asking_ = 0;
  std::atomic<int> in_hand_ = 0;  ///< Also those that wait for their turn.
  std::atomic<std::chrono::steady_clock::time_point> closes_at_ =
      std::chrono::steady_clock::time_point::max();
};

}  // namespace sounding::workbench
