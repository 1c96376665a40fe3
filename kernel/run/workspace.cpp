#include "run/workspace.hpp"

#include "base/nearest.hpp"
#include "base/os.hpp"
#include "run/summary.hpp"

#include <fmt/format.h>

#include <thread>

namespace sounding {
namespace fs = std::filesystem;

Json object_of(Ledger& ledger, const Run& run, const std::string& name) {
  const std::string stored = ledger.document(run.key, name);
  return stored.empty() ? Json::object() : Json::parse(stored);
}

Workspace::Workspace(const fs::path& root)
    : root_(fs::weakly_canonical(fs::absolute(root))),
      database_url_(os::variable("SOUNDING_DATABASE_URL")),
      store_([this](bool create) { return create || has_ledger() ? open_ledger() : nullptr; }) {}

std::unique_ptr<Ledger> Workspace::open_ledger() const {
  return is_shared() ? open_postgres_ledger(database_url_)
                     : open_sqlite_ledger(root_ / ".sounding");
}

bool Workspace::has_ledger() const {
  return is_shared() || fs::exists(root_ / ".sounding/ledger.db");
}

fs::path Workspace::directory_of(const Run& run) const {
  fs::path folder = root_ / run.directory;
  // A teammate's folder means nothing here.
  if (!is_shared() || (folder.filename() == run.id && fs::exists(folder))) return folder;
  return root_ / "runs" / ("run-" + fs::path(run.id).filename().string().erase(0, 4));
}

Ledger& Workspace::ledger() {
  if (!ledger_) ledger_ = open_ledger();
  return *ledger_;
}

std::vector<Run> Workspace::runs() {
  if (!has_ledger()) return {};
  std::vector<Run> runs = ledger().runs();
  for (Run& run : runs) {
    if (run.state == "running" && ledger().try_lease(run.id, true)) run.state = "interrupted";
  }
  return runs;
}

Run Workspace::find_run(const std::string& name) {
  const fs::path path = fs::weakly_canonical(fs::absolute(name));
  const std::string id = (path.has_filename() ? path : path.parent_path()).filename().string();
  std::vector<std::string> ids;
  for (const Run& run : runs()) {
    if (run.id == id) return run;
    ids.push_back(run.id);
  }
  if (names_a_recent_run(name)) return recent_run(name == "previous");
  const std::string similar = nearest(id, ids);
  throw InputError(
      fmt::format("the workspace {} has no run '{}'. {}", root_.string(), name,
                  similar.empty() ? "`sounding runs` lists its runs, and --workspace picks another."
                                  : "Did you mean '" + similar + "'?"));
}

Run Workspace::recent_run(bool is_previous) {
  const std::vector<Run> all = runs();
  const Run* latest = nullptr;
  for (const Run& run : all) {
    if (run.collection != run.key || (latest != nullptr && run.experiment != latest->experiment))
      continue;
    // A run that only holds what a command's models cost has collected nothing.
    const Json config = object_of(ledger(), run, "config");
    if (config.at("platforms").empty() && config.at("sources").empty()) continue;
    if (!is_previous || latest != nullptr)
      return *std::ranges::find(all, run.key, &Run::collection);
    latest = &run;
  }
  if (latest == nullptr) {
    throw InputError(fmt::format(
        "the workspace {} has no collection yet. --workspace picks another.", root_.string()));
  }
  throw InputError(fmt::format("there is no previous run: '{}' has been collected only once",
                               latest->experiment));
}

Experiment Workspace::experiment_of(const Run& run) {
  return Experiment::from_json(Json::parse(ledger().document(run.key, "config")),
                               Json::parse(ledger().document(run.collection, "questions")));
}

Json Workspace::report_of(const Run& run) {
  Json report = has_ended(run) ? Json::parse(ledger().document(run.key, "report"))
                               : summarise(run, ledger().counts(run));
  report["state"] = run.state;
  report["run_dir"] = directory_of(run).string();
  return report;
}

Json Workspace::whole_report_of(const Run& run) {
  Json report = report_of(run);
  const std::string findings =
      report.contains("metrics") ? ledger().document(run.key, "findings") : "";
  if (findings.empty()) return report;
  std::size_t index = 0;
  for (const Json& found : Json::parse(findings)) report["metrics"].at(index++).update(found);
  return report;
}

std::unique_ptr<Lease> Workspace::lease(const std::string& run_id, bool shared) {
  // A listing of runs holds a lease for a moment, to see whether anyone else does.
  for (int tries = 0; tries < 10; ++tries) {
    if (auto lease = ledger().try_lease(run_id, shared)) return lease;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  throw InputError(fmt::format("{} is in use by another process", run_id));
}

std::unique_ptr<Lease> Workspace::await_turn(const std::string& name) {
  std::unique_ptr<Lease> turn;
  while (!(turn = ledger().try_lease(name, false)))
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  return turn;
}

}  // namespace sounding
