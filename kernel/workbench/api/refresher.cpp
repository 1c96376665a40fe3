#include "workbench/api/refresher.hpp"

#include "app/freshness.hpp"
#include "base/log.hpp"
#include "workbench/auth/experiment_policy.hpp"
#include "workbench/children/notes.hpp"

#include <sounding/message_json.hpp>

namespace sounding::workbench {
namespace {

/// A reviewer at the keyboard gives the next review sooner than this.
constexpr auto pause = std::chrono::milliseconds(700);

Message stays_outdated(const std::string& run_id, const Message& reason) {
  return Message("workbench.outdated", "the figures or files of {} are outdated for now: {}",
                 run_id, reason);
}

}  // namespace

Response refresh_for(isolation::ParentLink& server, Workspace& workspace, const Json& skipped) {
  server.set_awaited(false);
  const auto is_wanted = [&](const Run& run) {
    if (std::ranges::count(skipped, Json(run.id)) > 0) return false;
    server.send({"refreshing", run.id});
    return !folder_of(workspace, run).empty();
  };
  Json problems = Json::array();
  for (const auto& [run, reason] : refresh_outdated(workspace, server.catalog(), is_wanted))
    problems.push_back(write_message(stays_outdated(run.id, reason)));
  return {.body = dump(problems)};
}

Refresher::Refresher(const ServerOptions& setup, ChildPool& children)
    : children_(children),
      workspace_(setup.root),
      thread_(setup.only_reads ? std::jthread()
                               : std::jthread(std::bind_front(&Refresher::serve, this))) {}

void Refresher::note_change() {
  const std::lock_guard lock(mutex_);
  has_news_ = true;
  woken_.notify_one();
}

std::vector<Message> Refresher::problems() {
  const std::lock_guard lock(mutex_);
  std::vector<Message> all;
  for (const auto& [run_id, crashed] : crashed_) all.push_back(crashed.problem);
  return all;
}

/// False if a crash has cut it short.
bool Refresher::catch_up_with_all() {
  std::map<std::string, std::int64_t> due;  // With their revisions.
  for (const Run& run : workspace_.ledger().revised_runs()) {
    if (is_outdated(workspace_, run)) due[run.id] = run.revision;
  }
  const std::string version = due.empty() ? "" : children_.version();
  Json skipped = Json::array();
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(crashed_, [&](const auto& entry) {
      const auto now = due.find(entry.first);
      return now == due.end() || now->second != entry.second.revision ||
             version != entry.second.plugins_version;
    });
    for (const auto& [run_id, crashed] : crashed_) skipped.push_back(run_id);
  }
  if (skipped.size() == due.size()) return true;

  const Child child = children_.take();  // Not given back, since a large run leaves it large.
  child->send({"refresh", skipped});
  std::string run_id;
  try {
    isolation::Note note;
    while ((note = child->receive()).kind == "refreshing") run_id = note.data;
    for (const Json& problem : Json::parse(response_in(std::move(note)).body))
      warn_once(read_message(problem));
    return true;
  } catch (const isolation::Crash& crash) {
    const std::optional<Run> run = workspace_.ledger().find_run(run_id);
    if (!run) throw;
    const Message problem = stays_outdated(run_id, crash.message);
    warn_once(problem);
    const std::lock_guard lock(mutex_);
    crashed_[run_id] = {run->revision, child->version, problem};
    return false;
  }
}

void Refresher::warn_once(const Message& problem) {
  if (warned_.insert(problem.text()).second) log::warn(problem);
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
      if (!catch_up_with_all()) note_change();  // For the runs after that one.
    } catch (const std::exception& error) {
      log::warn(Message("workbench.cannot_refresh", "cannot see which figures lack a review: {}",
                        message_of(error)));
    }
  }
}

}  // namespace sounding::workbench
