#include "workbench/refresher.hpp"

#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/os.hpp"
#include "run/runner.hpp"
#include "workbench/guard.hpp"
#include "workbench/http.hpp"

#include <random>

namespace sounding::workbench {
namespace {

constexpr const char* refresher_owner = "kernel/workbench";

/// A reviewer at the keyboard gives the next review sooner than this.
constexpr auto pause = std::chrono::milliseconds(700);

}  // namespace

Run run_with_id(Workspace& workspace, const std::string& id) {
  std::optional<Run> run = workspace.ledger().find_run(id);
  if (run && run->state == "running") {
    // Read again under the lease, since it may have ended meanwhile.
    if (const auto lease = workspace.ledger().try_lease(id, true)) {
      run = workspace.ledger().find_run(id);
      if (run && run->state == "running") run->state = "interrupted";
    }
  }
  if (!run) throw not_found("such run");
  return *run;
}

Refresher::Refresher(const Premises& premises)
    : premises_(premises),
      workspace_(premises.root),
      machine_(workspace_.is_shared() ? sha256(os::host_name() + premises.root.string()) : "local"),
      thread_(std::bind_front(&Refresher::serve, this)) {}

void Refresher::note_review(Workspace& workspace, const Run& run) {
  const std::string mark = std::to_string(std::random_device()());
  for (const Run& other : workspace.ledger().runs()) {
    if (other.collection == run.collection)
      workspace_.store().put(refresher_owner, machine_ + "/behind/" + other.id, mark);
  }
  const std::lock_guard lock(mutex_);
  has_news_ = true;
  woken_.notify_one();
}

bool Refresher::is_behind(const Run& run) {
  return has_ended(run) &&
         !workspace_.store().get(refresher_owner, machine_ + "/behind/" + run.id).empty();
}

void Refresher::catch_up(Workspace& workspace, const Run& run) {
  if (!has_ended(run)) return;
  Store& store = workspace_.store();
  const std::string behind = machine_ + "/behind/" + run.id;
  const std::string exported = machine_ + "/exported/" + run.id;
  const auto stamp = [&] {
    Ledger& ledger = workspace.ledger();
    return sha256(ledger.document(run.key, "report") +
                  std::to_string(ledger.reviews(run.collection).size()));
  };
  const auto is_current = [&] {
    return store.get(refresher_owner, behind).empty() &&
           std::filesystem::exists(folder_of(workspace, run) / "summary.json") &&
           (!workspace.is_shared() || store.get(refresher_owner, exported) == stamp());
  };
  if (is_current()) return;
  const std::lock_guard lock(working_);
  if (is_current()) return;

  const std::string mark = store.get(refresher_owner, behind);
  folder_of(workspace, run);  // Throws for one that is not to be written.
  Runner(workspace, premises_.catalog).refresh(run.id);
  if (workspace.is_shared()) store.put(refresher_owner, exported, stamp());
  store.put(refresher_owner, behind, "", &mark);  // Unless another review came meanwhile.
}

void Refresher::catch_up_with_all() {
  const std::string prefix = machine_ + "/behind/";
  for (const auto& [key, mark] : workspace_.store().entries(refresher_owner, prefix)) {
    const std::string id = key.substr(prefix.size());
    try {
      catch_up(workspace_, run_with_id(workspace_, id));
    } catch (const std::exception& error) {
      if (warned_.insert(id + mark).second)
        log::warn("the figures of {} lack a review for now: {}", id, error.what());
    }
  }
}

void Refresher::serve(const std::stop_token& stop) {
  for (bool is_last = false; !is_last;) {
    std::unique_lock lock(mutex_);
    // Now and then with no news too, for a run that was in use at the last try.
    woken_.wait_for(lock, stop, std::chrono::seconds(10), [this] { return has_news_; });
    woken_.wait_for(lock, stop, pause, [] { return false; });
    has_news_ = false;
    is_last = stop.stop_requested();
    lock.unlock();
    try {
      catch_up_with_all();
    } catch (const std::exception& error) {
      log::warn("cannot see which figures lack a review: {}", error.what());
    }
  }
}

}  // namespace sounding::workbench
