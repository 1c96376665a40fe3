// How far each schedule has come. All the servers on a ledger share it.
#pragma once

#include "workbench/schedules/scheduled_files.hpp"

namespace sounding::workbench {

struct Turn {
  /// Keeps it with no key in it.
  void fail(const Message& why);

  std::int64_t taken_ms = 0;  ///< Every time up to this has had its run, or has been passed over.
  bool is_paused = false;
  double least_cost = 0;  ///< Of a run that gets anything at all, when that was last looked at.

  std::int64_t started_ms = 0;  ///< Of the last run.
  std::string run_id;           ///< Empty until that has begun.
  std::string server;           ///< The one that started it.

  std::int64_t failed_ms = 0;
  Json failure;  ///< A message that says why no run has begun since, or null.

  static void members(auto& self, auto& member) {
    member("taken_ms", self.taken_ms);
    member("is_paused", self.is_paused);
    member("least_cost", self.least_cost);
    member("started_ms", self.started_ms);
    member("run_id", self.run_id);
    member("server", self.server);
    member("failed_ms", self.failed_ms);
    member("failure", self.failure);
  }
};

/// Names the schedule in the ledger, and is fit for a file's name.
std::string turn_name(const ScheduledFile& file);

Turn turn_of(Workspace& workspace, const ScheduledFile& file);
void change_turn(Workspace& workspace, const ScheduledFile& file,
                 const std::function<void(Turn&)>& change);
void forget_turn(Workspace& workspace, const ScheduledFile& file);

/// It may be past. For a file that cannot be read, it never comes.
Instant due_time(const ScheduledFile& file, const Turn& turn);

/// A run of the experiment that is going on, whoever started it.
std::optional<Run> run_going_on(Workspace& workspace, const ScheduledFile& file);

/// The last that the schedule started, as it stands, unless it has been deleted.
std::optional<Run> last_run_of(Workspace& workspace, const Turn& turn);

}  // namespace sounding::workbench
