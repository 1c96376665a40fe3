#pragma once

#include "config/experiment.hpp"
#include "ledger/store.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sounding {

/// A folder with its ledger, and what can be asked of it without running anything. For one thread
/// at a time.
class Workspace {
 public:
  explicit Workspace(const std::filesystem::path& root);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  const std::filesystem::path& root() const { return root_; }
  std::filesystem::path directory_of(const Run& run) const;

  /// Opens the ledger, making it if there is none.
  Ledger& ledger();
  bool has_ledger() const;

  /// Whether the ledger is a team's, in PostgreSQL.
  bool is_shared() const { return !database_url_.empty(); }

  /// Unlike the rest, for any thread.
  Store& store() { return store_; }

  /// Newest first. A run whose process died is "interrupted".
  std::vector<Run> runs();

  /// By id or directory, or as `latest` or `previous`. Throws InputError if there is none.
  Run find_run(const std::string& name);

  Experiment experiment_of(const Run& run);

  /// The run's last report or, while it has none, its counts so far. Its metrics have no tables or
  /// notices.
  Json report_of(const Run& run);

  /// The same with those, unless they have expired.
  Json whole_report_of(const Run& run);

  /// Throws InputError if another process has the run.
  std::unique_ptr<Lease> lease(const std::string& run_id, bool shared);

  /// Waits until no other process or thread has the turn of that name.
  std::unique_ptr<Lease> await_turn(const std::string& name);

 private:
  Run recent_run(bool is_previous);
  std::unique_ptr<Ledger> open_ledger() const;

  std::filesystem::path root_;
  std::string database_url_;
  Store store_;
  std::unique_ptr<Ledger> ledger_;
};

inline bool has_ended(const Run& run) {
  return run.state == "complete" || run.state == "incomplete";
}

inline bool names_a_recent_run(std::string_view name) {
  return name == "latest" || name == "previous";
}

/// One of a run's documents, or an empty object where it has none yet.
Json object_of(Ledger& ledger, const Run& run, const std::string& name);

}  // namespace sounding
