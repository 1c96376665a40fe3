#include "workspace/ledger_upkeep.hpp"

#include "base/loop.hpp"
#include "base/os.hpp"
#include "base/system_errors.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "formats/whole_file.hpp"
#include "ledger/present_state.hpp"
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
std::vector<Message> damage_of(const fs::path& file) {
  try {
    const std::vector<std::string> found = sql::read_sqlite(file)->damage();
    return {found.begin(), found.end()};
  } catch (const sql::Damaged& error) {
    return {error.message};
  }
}

/// Rows that name something which is not there.
std::vector<Message> loose_ends(sql::Connection& sql) {
  // English only: SQL.
  const std::array<std::pair<Message, const char*>, 5> checks{
      {{Message("workspace.loose_rejudgings", "rejudging(s) of no run"),
        "SELECT count(*) FROM runs WHERE rejudges NOT IN (SELECT key FROM runs)"},
       {Message("workspace.loose_runs", "run(s) with no config"),
        "SELECT count(*) FROM runs WHERE key NOT IN (SELECT run FROM documents WHERE name = "
        "'config')"},
       {Message("workspace.loose_samples", "sample(s) whose attempt is missing"),
        "SELECT count(*) FROM samples s WHERE attempt IS NOT NULL AND NOT EXISTS (SELECT 1 FROM "
        "attempts WHERE key = s.attempt)"},
       {Message("workspace.loose_answers", "answer(s) that are missing"),
        "SELECT count(*) FROM samples s WHERE question >= 0 AND attempt IS NOT NULL AND NOT EXISTS "
        "(SELECT 1 FROM records WHERE attempt = s.attempt)"},
       {Message("workspace.loose_verdicts", "verdict(s) on no record"),
        "SELECT count(*) FROM verdicts v WHERE NOT EXISTS (SELECT 1 FROM records WHERE key = "
        "v.record)"}}};
  std::vector<Message> found;
  for (const auto& [what, statement] : checks) {
    const auto rows = sql.query(statement);
    if (rows->next() && rows->integer(0) > 0)
      found.push_back(
          Message("workspace.loose_ends", "the ledger has {} {}", rows->integer(0), what));
  }
  return found;
}

Json result_texts(const std::vector<Message>& messages) {
  Json texts = Json::array();
  for (const Message& message : messages) texts.push_back(for_result(message));
  return texts;
}

void refuse_runs_in_progress(Workspace& workspace) {
  for (const Run& run : workspace.runs()) {
    if (run.state == RunState::running)
      throw InputError(Message("ledger.run_in_progress",
                               "{} is running. Let it end, or stop it, first.", run.id));
  }
}

}  // namespace

Json check_ledger(const fs::path& root, const fs::path& out) {
  Workspace workspace(root);
  Json result = {
      {"ok", false}, {"runs", nullptr}, {"problems", Json::array()}, {"notes", Json::array()}};
  try {
    workspace.require(Workspace::Sign::ledger);
    if (!workspace.is_shared())
      result["problems"] = result_texts(damage_of(workspace.ledger_file()));
  } catch (const LostLedger& error) {
    result["problems"].push_back(for_result(error.message));
  }
  if (!result["problems"].empty()) return result;
  result["problems"] = result_texts(loose_ends(workspace.ledger().sql()));
  std::set<std::string> ids;
  for (const Run& run : workspace.runs()) {
    ids.insert(run.id);
    if (run.state == RunState::interrupted)
      result["notes"].push_back(for_result(interruption_of(run)));
  }
  for (const fs::path& folder : run_directories(workspace.root(), out)) {
    if (ids.contains(manifested(folder).id)) continue;
    result["notes"].push_back(for_result(
        Message("workspace.not_in_ledger",
                "{} is not in the ledger. `sounding db rebuild` adds it.", folder.string())));
  }
  result.update({{"ok", result["problems"].empty()}, {"runs", ids.size()}});
  return result;
}

std::size_t back_up_ledger(Workspace& workspace, const fs::path& file) {
  workspace.require(Workspace::Sign::ledger);
  if (fs::exists(fs::symlink_status(file)))
    throw InputError(Message("workspace.backup_exists",
                             "{} is there already. Name a new file, so that no backup is lost.",
                             file.string()));
  if (!os::is_writable(fs::absolute(file).parent_path()))
    throw InputError(Message("workspace.no_backup_folder",
                             "the folder of {} is not there, or cannot be written", file.string()));
  workspace.ledger();
  WholeFile backup(fs::absolute(file));
  fs::remove(backup.draft());
  if (workspace.is_shared()) {
    copy_from_postgres(workspace.database_url(), backup.draft());
  } else {
    sql::read_sqlite(workspace.ledger_file())->execute("VACUUM INTO ?", backup.draft().string());
  }
  if (const auto damage = damage_of(backup.draft()); !damage.empty())
    throw Error(Message("workspace.damaged_copy", "the copy is damaged, so it is not kept: {}",
                        damage.front()));
  const std::size_t runs = Ledger(sql::read_sqlite(backup.draft())).runs().size();
  backup.commit();
  return runs;
}

Restored restore_ledger(const fs::path& root, const fs::path& file) {
  Workspace workspace(root);
  if (!fs::is_regular_file(file))
    throw InputError(Message("workspace.no_file", "there is no file {}", file.string()));
  try {
    if (const auto damage = damage_of(file); !damage.empty()) throw Error(damage.front());
  } catch (const std::runtime_error& error) {
    throw InputError(Message("workspace.broken_backup",
                             "{} is not a whole backup, so nothing was changed: {}", file.string(),
                             reason_of(error)));
  }
  if (workspace.is_shared()) {
    copy_to_postgres(file, workspace.database_url());
    return {};
  }
  if (workspace.has_ledger_file() && fs::equivalent(file, workspace.ledger_file()))
    throw InputError(
        Message("workspace.backup_is_ledger", "{} is the ledger itself", file.string()));
  fs::path former = set_aside_if_damaged(workspace);
  const bool was_lost = !workspace.has_ledger_file();
  if (!was_lost) {
    refuse_runs_in_progress(workspace);
    back_up_ledger(workspace, former = name_for_former(workspace));
  }
  sql::overwrite_sqlite(workspace.ledger_file().parent_path(), file);
  if (was_lost) return {former};
  Ledger present(sql::read_sqlite(former));
  // One with no run was made on the way here, as by a first `serve` on a new machine.
  if (present.runs().empty()) return {former, false};
  keep_present_state(present, Workspace(root).ledger());
  return {former, false, true};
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
