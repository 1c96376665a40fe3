#include "workspace/ledger_upkeep.hpp"

#include "base/loop.hpp"
#include "base/os.hpp"
#include "base/text.hpp"
#include "formats/whole_file.hpp"
#include "ledger/transfer.hpp"
#include "workspace/directories.hpp"

#include <fmt/format.h>

#include <set>

namespace sounding {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view former_prefix = "former-ledger-";

fs::path name_for_former(const Workspace& workspace) {
  const std::string time = format_time(unix_ms(wall_time()), "%Y%m%d-%H%M%S");
  for (int number = 1;; ++number) {
    fs::path file = workspace.ledger_file().parent_path() /
                    fmt::format("{}{}-{}.db", former_prefix, time, number);
    if (!fs::exists(file)) return file;
  }
}

/// A file that cannot be opened for another reason, such as a newer format, is not damaged.
std::vector<std::string> damage_of(const fs::path& file) {
  try {
    return sql::read_sqlite(file)->damage();
  } catch (const sql::Damaged& error) {
    return {error.what()};
  }
}

/// Rows that name something which is not there.
std::vector<std::string> loose_ends(sql::Connection& sql) {
  constexpr std::array<std::pair<const char*, const char*>, 5> checks{
      {{"rejudging(s) of no run",
        "SELECT count(*) FROM runs WHERE rejudges NOT IN (SELECT key FROM runs)"},
       {"run(s) with no config",
        "SELECT count(*) FROM runs WHERE key NOT IN (SELECT run FROM documents WHERE name = "
        "'config')"},
       {"sample(s) whose attempt is missing",
        "SELECT count(*) FROM samples s WHERE attempt IS NOT NULL AND NOT EXISTS (SELECT 1 FROM "
        "attempts WHERE key = s.attempt)"},
       {"answer(s) that are missing",
        "SELECT count(*) FROM samples s WHERE question >= 0 AND attempt IS NOT NULL AND NOT EXISTS "
        "(SELECT 1 FROM records WHERE attempt = s.attempt)"},
       {"verdict(s) on no record",
        "SELECT count(*) FROM verdicts v WHERE NOT EXISTS (SELECT 1 FROM records WHERE key = "
        "v.record)"}}};
  std::vector<std::string> found;
  for (const auto& [what, statement] : checks) {
    const auto rows = sql.query(statement);
    if (rows->next() && rows->integer(0) > 0)
      found.push_back(fmt::format("the ledger has {} {}", rows->integer(0), what));
  }
  return found;
}

void refuse_runs_in_progress(Workspace& workspace) {
  for (const Run& run : workspace.runs()) {
    if (run.state == "running")
      throw InputError(run.id + " is running. Let it end, or stop it, first.");
  }
}

}  // namespace

Json check_ledger(const fs::path& root, const fs::path& out) {
  Workspace workspace(root);
  Json result = {
      {"ok", false}, {"runs", nullptr}, {"problems", Json::array()}, {"notes", Json::array()}};
  try {
    workspace.require(Workspace::Sign::ledger);
    if (!workspace.is_shared()) result["problems"] = damage_of(workspace.ledger_file());
  } catch (const LostLedger& error) {
    result["problems"].push_back(error.what());
  }
  if (!result["problems"].empty()) return result;
  result["problems"] = loose_ends(workspace.ledger().sql());
  std::set<std::string> ids;
  for (const Run& run : workspace.runs()) {
    ids.insert(run.id);
    if (run.state == "interrupted")
      result["notes"].push_back(
          fmt::format("{0} was interrupted. To end it: sounding resume {0}", run.id));
  }
  for (const fs::path& folder : run_directories(workspace.root(), out)) {
    if (ids.contains(manifested(folder).id)) continue;
    result["notes"].push_back(folder.string() +
                              " is not in the ledger. `sounding db rebuild` adds it.");
  }
  result.update({{"ok", result["problems"].empty()}, {"runs", ids.size()}});
  return result;
}

std::size_t back_up_ledger(Workspace& workspace, const fs::path& file) {
  workspace.require(Workspace::Sign::ledger);
  if (fs::exists(fs::symlink_status(file)))
    throw InputError(file.string() +
                     " is there already. Name a new file, so that no backup is lost.");
  if (!os::is_writable(fs::absolute(file).parent_path()))
    throw InputError(
        fmt::format("the folder of {} is not there, or cannot be written", file.string()));
  workspace.ledger();
  WholeFile backup(fs::absolute(file));
  fs::remove(backup.draft());
  if (workspace.is_shared()) {
    copy_from_postgres(workspace.database_url(), backup.draft());
  } else {
    sql::read_sqlite(workspace.ledger_file())->execute("VACUUM INTO ?", backup.draft().string());
  }
  if (const auto damage = damage_of(backup.draft()); !damage.empty())
    throw std::runtime_error("the copy is damaged, so it is not kept: " + damage.front());
  const std::size_t runs = Ledger(sql::read_sqlite(backup.draft())).runs().size();
  backup.commit();
  return runs;
}

Restored restore_ledger(const fs::path& root, const fs::path& file) {
  Workspace workspace(root);
  if (!fs::is_regular_file(file)) throw InputError("there is no file " + file.string());
  try {
    if (const auto damage = damage_of(file); !damage.empty())
      throw std::runtime_error(damage.front());
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("{} is not a whole backup, so nothing was changed: {}",
                                 file.string(), error.what()));
  }
  if (workspace.is_shared()) {
    copy_to_postgres(file, workspace.database_url());
    return {};
  }
  if (workspace.has_ledger_file() && fs::equivalent(file, workspace.ledger_file()))
    throw InputError(file.string() + " is the ledger itself");
  fs::path former = set_aside_if_damaged(workspace);
  const bool was_lost = !workspace.has_ledger_file();
  if (!was_lost) {
    refuse_runs_in_progress(workspace);
    back_up_ledger(workspace, former = name_for_former(workspace));
  }
  sql::overwrite_sqlite(workspace.ledger_file().parent_path(), file);
  return {former, was_lost};
}

fs::path set_aside_if_damaged(const Workspace& workspace) {
  const std::string file = workspace.ledger_file().string();
  if (workspace.is_shared() || !workspace.has_ledger_file() || damage_of(file).empty()) return {};
  fs::path former = name_for_former(workspace);
  for (const char* suffix : {"-wal", "-shm", "-journal", ""}) {
    if (fs::exists(file + suffix)) fs::rename(file + suffix, former.string() + suffix);
  }
  return former;
}

std::vector<fs::path> former_ledgers(const Workspace& workspace) {
  std::vector<fs::path> files = entries_of(workspace.ledger_file().parent_path());
  std::erase_if(files, [](const fs::path& file) {
    return !file.filename().string().starts_with(former_prefix);
  });
  return files;
}

}  // namespace sounding
