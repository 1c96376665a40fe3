#include "workbench/schedules/scheduled_files.hpp"

#include "base/os.hpp"
#include "base/system_errors.hpp"
#include "base/text.hpp"
#include "config/resolve.hpp"
#include "workbench/api/experiment_files.hpp"
#include "workbench/auth/trusted_config.hpp"

#include <sounding/digest.hpp>

#include <fmt/format.h>

#include <fstream>
#include <set>

namespace sounding::workbench {
namespace fs = std::filesystem;
namespace {

constexpr const char* scheduled_files_owner = "kernel/scheduled-files";

std::int64_t time_of_change(const fs::path& file) {
  std::error_code gone;
  const fs::file_time_type time = fs::last_write_time(file, gone);
  return unix_ms(gone ? wall_time()
                      : std::chrono::floor<Duration>(std::chrono::file_clock::to_sys(time)));
}

/// For a file that is not YAML, or not an experiment.
bool seems_scheduled(const fs::path& file) {
  std::ifstream text(file);
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("schedule") || trimmed(line).starts_with("\"schedule\"")) return true;
  }
  return false;
}

/// Nothing for a file with no schedule. `earlier` is what it had, or null.
std::optional<ScheduledFile> read_scheduled(const ServerOptions& setup, const fs::path& name,
                                            const ScheduledFile* earlier) {
  ScheduledFile found = earlier != nullptr
                            ? *earlier
                            : ScheduledFile{.file = name.string(), .experiment = name.stem()};
  try {
    const ExperimentFile file(setup, name);
    const Node* written = file.root.find("schedule");
    if (written == nullptr && earlier == nullptr) return std::nullopt;
    found.client = file.client;
    found.experiment = file.id;
    resolve_surroundings(file.root);  // A slip in the key's name is no way to turn it off.
    if (written == nullptr) return std::nullopt;
    found.written = found.schedule.emplace(*written).json();
  } catch (const std::runtime_error& error) {
    if (earlier == nullptr && !seems_scheduled(setup.root / name)) return std::nullopt;
    found.problem = reason_of(error);
    found.changed_ms = time_of_change(setup.root / name);
  }
  return found;
}

/// In the order in which they count: the saved files before the owner's, and of each kind first
/// those that already had the schedule, so that a copy does not take it over.
std::vector<fs::path> files_by_precedence(const ServerOptions& setup,
                                          const std::vector<ScheduledFile>& before) {
  std::set<fs::path> known;
  for (const ScheduledFile& each : before) {
    std::error_code unreadable;
    if (fs::exists(setup.root / each.file, unreadable) || unreadable) known.insert(each.file);
  }
  std::set<fs::path> all = known;
  for (const auto& names : {saved_files(setup), owners_files(setup)})
    all.insert(names.begin(), names.end());
  std::vector<fs::path> files(all.begin(), all.end());
  std::ranges::stable_sort(files, {}, [&](const fs::path& file) {
    return std::pair(file.parent_path() != ServerOptions::saved_folder, !known.contains(file));
  });
  return files;
}

}  // namespace

std::string version_of_files(const ServerOptions& setup) {
  std::string version;
  for (const fs::path& name : files_by_precedence(setup, {})) {
    const fs::path file = setup.root / name;
    std::error_code gone;
    version += fmt::format("{} {} {} {}\n", name.string(), fs::file_size(file, gone),
                           fs::last_write_time(file, gone).time_since_epoch().count(),
                           static_cast<unsigned>(fs::status(file, gone).permissions()));
  }
  return version;
}

std::vector<ScheduledFile> remembered_schedules(Workspace& workspace) {
  const std::string kept =
      workspace.shared_state().get(scheduled_files_owner, server_id(workspace));
  return read_as<std::vector<ScheduledFile>>(Json::parse(kept.empty() ? "[]" : kept));
}

void remember_schedules(Workspace& workspace, const std::vector<ScheduledFile>& files) {
  workspace.shared_state().put(scheduled_files_owner, server_id(workspace),
                               files.empty() ? "" : json_text(files));
}

std::vector<ScheduledFile> read_schedules(const ServerOptions& setup,
                                          const std::vector<ScheduledFile>& before) {
  const Instant now = wall_time();
  std::vector<ScheduledFile> files;
  for (const fs::path& name : files_by_precedence(setup, before)) {
    const auto earlier = std::ranges::find(before, name.string(), &ScheduledFile::file);
    auto found = read_scheduled(setup, name, earlier != before.end() ? &*earlier : nullptr);
    if (!found) continue;
    ScheduledFile& file = *found;
    const auto is_same = [&](const ScheduledFile& other) {
      return other.is_of(file.client, file.experiment);
    };
    if (std::ranges::any_of(files, is_same)) continue;
    const auto known = std::ranges::find_if(before, is_same);
    const bool goes_on = known != before.end() &&
                         Json::diff(known->written, file.written).empty() &&
                         known->since_ms < unix_ms(now + clock_slack);
    file.since_ms = goes_on ? known->since_ms : unix_ms(now);
    files.push_back(std::move(file));
  }
  return files;
}

std::string server_id(const Workspace& workspace) {
  return workspace.is_shared() ? sha256(os::host_name() + workspace.root().string()).substr(0, 16)
                               : "";
}

}  // namespace sounding::workbench
