// The schedules in a workspace's files, and since when this server has known each.
#pragma once

#include "config/schedule.hpp"
#include "workbench/server_options.hpp"
#include "workspace/workspace.hpp"

namespace sounding::workbench {

/// A time that is further ahead than this was noted by a clock that was wrong.
inline constexpr std::chrono::hours clock_slack{1};

/// The schedule of one experiment of one client, from the one file that counts.
struct ScheduledFile {
  bool is_of(const std::string& of_client, const std::string& id) const {
    return client == of_client && experiment == id;
  }

  std::string file;
  std::string client;
  std::string experiment;
  Json written;               ///< The last that could be read, or null.
  std::int64_t since_ms = 0;  ///< It fires for no time before this.

  /// Absent while the file cannot be read, which `problem` then explains.
  std::optional<Schedule> schedule;
  Message problem;
  std::int64_t changed_ms = 0;  ///< Of the file that has the problem.

  static void members(auto& self, auto& member) {
    member("file", self.file);
    member("client", self.client);
    member("experiment", self.experiment);
    member("written", self.written);
    member("since_ms", self.since_ms);
  }
};

/// It changes whenever an experiment's file does, and takes no reading of them.
std::string version_of_files(const ServerOptions& setup);

/// What this server last remembered, of which only the listed members are set.
std::vector<ScheduledFile> remembered_schedules(Workspace& workspace);
void remember_schedules(Workspace& workspace, const std::vector<ScheduledFile>& files);

/// As the files are now. One that is not as it was `before` begins now.
std::vector<ScheduledFile> read_schedules(const ServerOptions& setup,
                                          const std::vector<ScheduledFile>& before);

/// Tells a team's servers apart. With a ledger of its own, a workspace may move, and this is empty.
std::string server_id(const Workspace& workspace);

}  // namespace sounding::workbench
