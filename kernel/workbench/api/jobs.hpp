#pragma once

#include "base/loop.hpp"
#include "base/reader.hpp"
#include "workbench/api/job_window.hpp"

#include <sounding/enum_names.hpp>
#include <sounding/json.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace sounding::workbench {

enum class JobKind : std::uint8_t { run, command, login };

constexpr auto enum_names(JobKind /*kind*/) { return std::array{"run", "command", "login"}; }

enum class JobState : std::uint8_t { running, stopping, done, failed };

constexpr auto enum_names(JobState /*state*/) {
  return std::array{"running", "stopping", "done", "failed"};
}

/// Work that goes on whatever becomes of the page. A thread of its own follows the child that does
/// it. For any thread.
class Job {
 public:
  using Work = std::function<Json(Job&)>;

  /// How the work in hand is stopped, and told the next line of a dialogue or, with none, its end.
  struct Controls {
    std::function<void(Duration grace)> stop;
    std::function<void(const std::optional<std::string>& line)> tell;
    std::function<void(const Json& gestures)> act;  ///< In its window.
  };

  /// `about` is the part of its description that never changes.
  Job(Json about, Work work);

  // For the work.

  [[nodiscard]] Loop::Guard offer(Controls controls);
  void set_run(const std::string& run_id);
  void show(Json progress);
  void say(Json message);
  bool is_stopping() const;

  // For requests.

  void stop(Duration grace);
  void tell(const std::optional<std::string>& line);
  void act(const Json& gestures);
  bool has_ended() const;

  /// The only user who may take part in it. Empty where anyone may.
  std::string owner() const;

  /// Waits until it has ended, has a run or has spoken. Rethrows what has ended it with no run.
  void await_beginning(Duration at_most);

  /// With the messages after the first `heard`, and the result. With no `heard`, without those.
  Json describe(std::optional<std::size_t> heard, const Reader& reader) const;

  JobWindow window;

 private:
  void carry_out(const Work& work);

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Json about_;
  Controls controls_;
  std::optional<Duration> stop_asked_;
  std::vector<std::optional<std::string>> untold_;
  std::string run_id_;
  Json progress_;
  std::vector<Json> said_;
  Json result_;
  std::exception_ptr error_;
  bool has_ended_ = false;
  std::jthread thread_;
};

/// The jobs that are going on, and the latest of those that have ended. For any thread.
class Jobs {
 public:
  /// Throws a Refusal where too many are going on, or the workbench is closing.
  std::shared_ptr<Job> start(JobKind kind, const std::string& name, Job::Work work,
                             const std::string& owner = "");

  /// Throws a Refusal where there is none.
  std::shared_ptr<Job> find(const std::string& id) const;

  /// Newest first.
  Json list(const Reader& reader) const;

  /// Asks all to stop, and takes no more. The destructor waits for them.
  void close(Duration grace);

 private:
  mutable std::mutex mutex_;
  std::vector<std::pair<std::string, std::shared_ptr<Job>>> jobs_;
  bool is_closed_ = false;
};

}  // namespace sounding::workbench
