#include "run/retention.hpp"

#include "base/log.hpp"
#include "run/export.hpp"
#include "run/runner.hpp"

#include <set>

namespace sounding {
namespace fs = std::filesystem;
namespace {

Json prune_run(Workspace& workspace, const Catalog& catalog, Run run) {
  Ledger& ledger = workspace.ledger();
  const fs::path folder = workspace.directory_of(run);
  auto lease = workspace.lease(run.id, false);
  std::vector<std::string> removed = remove_expired_files(ledger, run, folder);
  export_records(folder, ledger,
                 Verdicts(workspace, catalog, run, workspace.experiment_of(run).judges));

  const bool is_rewritten = run.state != "interrupted" && ledger.has_lasting_records(run);
  if (is_rewritten) {
    lease.reset();
    Runner(workspace, catalog).refresh(run.id);
    std::erase_if(removed, [&](const std::string& name) { return fs::exists(folder / name); });
  } else {
    if (run.state == "interrupted") run.state = "running";
    run.expires_ms = ledger.first_expiry(run);
    ledger.transaction([&] { ledger.update_run(run); });
  }
  return {{"run_id", run.id}, {"removed", removed}, {"rewritten", is_rewritten}};
}

}  // namespace

void note_exported(Ledger& ledger, const Run& run, const Json& report) {
  if (run.expires_ms == 0) return;
  Json exported = object_of(ledger, run, "exported");
  for (const std::string name : report["files"]) exported[name] = run.expires_ms;
  for (const Json& artifact : report["artifacts"])
    exported[artifact.value("name", "")] = artifact["expires_ms"];
  ledger.transaction([&] {
    ledger.put_document(run.key, "exported", dump(exported));
    ledger.update_run(run);
  });
}

std::vector<std::string> remove_expired_files(Ledger& ledger, const Run& run,
                                              const fs::path& folder) {
  const std::int64_t now_ms = unix_ms(wall_time());
  if (run.expires_ms == 0 || run.expires_ms > now_ms) return {};
  Json exported = object_of(ledger, run, "exported");
  exported["metrics.json"] = run.expires_ms;
  std::vector<std::string> removed;
  for (const auto& [name, expires_ms] : exported.items()) {
    if (expires_ms != 0 && expires_ms <= now_ms && fs::remove(folder / fs::path(name).filename()))
      removed.push_back(name);
  }
  // The drafts of a run that was killed while writing.
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    if (file.extension() == ".part" && file.filename().string().starts_with('.')) fs::remove(file);
  }
  return removed;
}

std::int64_t expire_records(Ledger& ledger) {
  std::int64_t removed = 0;
  ledger.transaction([&] { removed = ledger.expire(unix_ms(wall_time())); });
  if (removed > 0) ledger.sql().erase_history();
  return removed;
}

Json prune(Workspace& workspace, const Catalog& catalog) {
  const std::int64_t now_ms = unix_ms(wall_time());
  Json result = {{"records", workspace.has_ledger() ? expire_records(workspace.ledger()) : 0},
                 {"runs", Json::array()}};
  for (const Run& run : workspace.runs()) {
    const bool is_due = run.expires_ms != 0 && run.expires_ms <= now_ms && run.state != "running";
    if (is_due && fs::exists(workspace.directory_of(run)))
      result["runs"].push_back(prune_run(workspace, catalog, run));
  }
  return result;
}

}  // namespace sounding
