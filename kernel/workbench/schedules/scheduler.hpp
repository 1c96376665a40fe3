#pragma once

#include "workbench/schedules/turns.hpp"
#include "workbench/service.hpp"

#include <set>
#include <thread>

namespace sounding::workbench {

/// Starts the runs that schedules ask for, for as long as it lives. It does so with the requests
/// that the page would send, so they are ordinary jobs under the same policy. Between runs it only
/// looks whether a file has changed.
class Scheduler {
 public:
  Scheduler(const ServerOptions& setup, Service& service);

  /// Starts no more. Any thread may call it.
  void close() { thread_.request_stop(); }

 private:
  struct Entry {
    ScheduledFile file;
    Instant next_look;  ///< It is not due before this.
  };

  void serve(const std::stop_token& stop);
  void read_files();

  // Each gives the time of the next look. One that is past means the next tick.
  Instant look_at(const ScheduledFile& file);
  Instant take_turn(const ScheduledFile& file, const Turn& turn);
  Instant pass_over(const ScheduledFile& file, const Message& why = {});

  bool leaves_it_to_others(const Turn& turn, Instant due);
  void start_run(const ScheduledFile& file, const Turn& before);
  Json ask(const char* method, const std::string& path, const Json& body = Json::object());
  void warn_once(const Message& problem);

  const ServerOptions& setup_;
  Service& service_;
  Workspace workspace_;
  std::optional<std::string> files_version_;
  std::vector<Entry> entries_;
  std::set<std::string> warned_;
  std::jthread thread_;
};

}  // namespace sounding::workbench
