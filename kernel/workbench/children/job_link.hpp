#pragma once

#include "isolation/parent_link.hpp"
#include "scheduling/progress.hpp"
#include "workbench/api/jobs.hpp"
#include "workbench/http/messages.hpp"

namespace sounding::workbench {

/// What a child's work has in place of its Job, which is in the listening process.
class JobLink {
 public:
  struct Plan {
    JobKind kind;
    std::string name;
    /// How long the request waits for the job's beginning.
    Duration wait;
    /// Whether the request is repeated after a crash, which then costs only its item.
    bool outlasts_crashes = false;
    /// As Job::owner().
    std::string owner;
    /// Where its window is shown in the page: how long that may go unwatched before it is stopped.
    std::optional<Duration> unwatched;
  };

  /// Makes the request in hand a job, to which this process is then given over. The response's body
  /// is the job's result.
  static Response carry_out(isolation::ParentLink& server, const Plan& plan,
                            const std::function<Json(JobLink&)>& work);

  [[nodiscard]] Loop::Guard offer(Job::Controls controls);
  void set_run(const std::string& run_id);
  void show(const Progress& progress);
  void say(const Json& message);
  void show_window(const Json& state, const std::string& image);

 private:
  explicit JobLink(isolation::ParentLink& server) : server_(server) {}

  isolation::ParentLink& server_;
};

}  // namespace sounding::workbench
