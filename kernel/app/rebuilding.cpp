#include "app/rebuilding.hpp"

#include "app/directory_reader.hpp"
#include "app/freshness.hpp"
#include "app/runner.hpp"
#include "base/json_values.hpp"
#include "base/system_errors.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "export/costs.hpp"
#include "workspace/directories.hpp"
#include "workspace/ledger_upkeep.hpp"
#include "workspace/spending.hpp"

#include <map>

namespace sounding {
namespace fs = std::filesystem;
namespace {

/// Collections come before their rejudgings, even within one second.
std::vector<Manifested> in_order_of_making(const std::vector<fs::path>& folders) {
  std::vector<Manifested> found;
  std::ranges::transform(folders, std::back_inserter(found), manifested);
  std::ranges::stable_sort(found, {}, [](const Manifested& each) {
    return std::pair(each.started_at, !each.rejudge_of.empty());
  });
  return found;
}

/// No directory holds a client's spending, but it is no less than this month's runs have cost.
void recount_spending(Ledger& ledger) {
  const Instant now = wall_time();
  std::map<std::string, double> costs;
  for (const Run& run : ledger.runs()) {
    const Instant start{std::chrono::milliseconds(unix_ms_of(run.started_at))};
    if (!run.client.empty() && spending_month(start) == spending_month(now))
      costs[run.client] += committed_cost(ledger, run);
  }
  ledger.transaction([&] {
    for (const auto& each : costs) {
      change_spending(ledger, each.first, now, [&each](Spending& spending) {
        spending.settled += std::max(each.second - spending.amount(), 0.0);
      });
    }
  });
}

}  // namespace

Json rebuild_ledger(const fs::path& root, const fs::path& out, const Catalog& catalog) {
  Workspace workspace(root);
  const std::vector<Manifested> found = in_order_of_making(run_directories(workspace.root(), out));
  if (found.empty()) {
    throw InputError(Message("app.no_directories",
                             "{} has no run directories. --out names the folder that has them.",
                             workspace.root().string()));
  }
  const fs::path former = set_aside_if_damaged(workspace);
  if (!workspace.is_shared()) open_sqlite_ledger(workspace.ledger_file().parent_path());
  Json result = {{"added", Json::array()},
                 {"left", Json::array()},
                 {"former_ledger", text_or_null(former.string())}};
  const auto attempt = [&](const Manifested& each, const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception& error) {
      result["left"].push_back(
          {{"directory", each.folder.string()}, {"reason", for_result(reason_of(error))}});
    }
  };
  std::vector<Manifested> read;
  for (const Manifested& each : found) {
    const std::optional<Run> known = workspace.ledger().find_run(each.id);
    if (known && workspace.directory_of(*known).lexically_normal() != each.folder)
      continue;  // A copy.
    attempt(each, [&] {
      const auto lease = workspace.lease(each.id, false);
      if (read_directory(workspace, catalog, each.folder)) read.push_back(each);
    });
  }
  recount_spending(workspace.ledger());
  // No file is written before all have been read.
  for (const Manifested& each : read) {
    result["added"].push_back(each.id);
    fs::remove(revision_file(workspace, each.id));
    if (fs::exists(each.folder / "summary.json"))
      attempt(each, [&] { Runner(workspace, catalog).refresh(each.id); });
  }
  refresh_outdated(workspace, catalog);
  return result;
}

}  // namespace sounding
