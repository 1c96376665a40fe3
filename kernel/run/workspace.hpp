#pragma once

#include "config/experiment.hpp"
#include "ledger/ledger.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sounding {

/// A folder with a ledger, and what can be asked of it without running anything.
class Workspace {
 public:
  explicit Workspace(const std::filesystem::path& root);

  const std::filesystem::path& root() const { return root_; }
  std::filesystem::path directory_of(const Run& run) const { return root_ / run.directory; }

  /// Opens the ledger, making it if there is none.
  Ledger& ledger();

  /// Newest first. A run whose process died is "interrupted".
  std::vector<Run> runs();

  /// By id or directory. Throws InputError if there is none.
  Run find_run(const std::string& name);

  Experiment experiment_of(const Run& run);

  /// The run's last report or, while it has none, its counts so far.
  Json report_of(const Run& run);

  /// Throws InputError if another process has the run.
  std::unique_ptr<Lease> lease(const std::string& run_id, bool shared);

 private:
  std::filesystem::path root_;
  std::unique_ptr<Ledger> ledger_;
};

}  // namespace sounding
