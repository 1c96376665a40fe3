#include "workbench/schedules/scheduler.hpp"

#include "base/log.hpp"
#include "base/system_errors.hpp"
#include "workspace/archive.hpp"
#include "workspace/spending.hpp"

#include <condition_variable>

namespace sounding::workbench {
namespace {

using namespace std::chrono_literals;

/// Between looks at the files, and at a run that is in the way.
constexpr Duration scheduler_tick = 1s;

/// A run that cannot start is tried less and less often, but at least this often.
constexpr Duration longest_retry = 1min;

/// What a team's other servers get after this one's run has failed, as it does with a stale login.
constexpr Duration head_start = 10s;

/// There are too many jobs or requests, or the workbench is closing. Nothing was started.
bool is_for_later(const std::exception& error) {
  const auto* refusal = dynamic_cast<const Refusal*>(&error);
  return refusal != nullptr && (refusal->status == 429 || refusal->status == 503);
}

Message not_started(const ScheduledFile& file, const Message& why) {
  return Message("workbench.schedule_not_started", "the scheduled run of {} did not start: {}",
                 file.file, why);
}

/// A paused experiment that is renamed, or given to another client, must not begin to spend.
void pause_successors(Workspace& workspace, const ScheduledFile& gone,
                      const std::vector<ScheduledFile>& before,
                      const std::vector<ScheduledFile>& files) {
  for (const ScheduledFile& file : files) {
    const auto is_same = [&](const auto& old) { return old.is_of(file.client, file.experiment); };
    const bool is_like = file.file == gone.file || Json::diff(file.written, gone.written).empty();
    if (is_like && std::ranges::none_of(before, is_same))
      change_turn(workspace, file, [](Turn& turn) { turn.is_paused = true; });
  }
}

}  // namespace

Scheduler::Scheduler(const ServerOptions& setup, Service& service)
    : setup_(setup),
      service_(service),
      workspace_(setup.root),
      thread_(std::bind_front(&Scheduler::serve, this)) {}

void Scheduler::serve(const std::stop_token& stop) {
  const auto guarded = [this](const auto& work) {
    try {
      work();
    } catch (const std::exception& error) {
      warn_once(Message("workbench.cannot_keep_schedules", "schedules cannot be kept for now: {}",
                        reason_of(error)));
    }
  };
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never_notified;
  for (Instant last = wall_time(); !stop.stop_requested();) {
    const Instant now = wall_time();
    if (now + scheduler_tick < std::exchange(last, now))
      files_version_.reset();  // It was set back.
    guarded([this] { read_files(); });
    Instant wake = now + scheduler_tick;
    for (Entry& entry : entries_) {
      if (entry.next_look <= now && !stop.stop_requested())
        guarded([&] { entry.next_look = look_at(entry.file); });
      if (entry.next_look > now) wake = std::min(wake, entry.next_look);
    }
    never_notified.wait_for(lock, stop, std::min(wake - wall_time(), scheduler_tick),
                            [] { return false; });
  }
}

void Scheduler::read_files() {
  std::string version = version_of_files(setup_);
  if (version == files_version_) return;
  entries_.clear();
  const std::vector<ScheduledFile> before = remembered_schedules(workspace_);
  std::vector<ScheduledFile> files = read_schedules(setup_, before);
  if (json_text(files) != json_text(before)) remember_schedules(workspace_, files);
  for (const ScheduledFile& old : before) {
    const auto is_same = [&](const auto& file) { return file.is_of(old.client, old.experiment); };
    if (std::ranges::any_of(files, is_same)) continue;
    if (turn_of(workspace_, old).is_paused) pause_successors(workspace_, old, before, files);
    // In a team, another server may still have it.
    if (!workspace_.is_shared()) forget_turn(workspace_, old);
  }
  for (ScheduledFile& file : files) {
    if (!file.schedule) warn_once(not_started(file, file.problem));
    entries_.push_back({std::move(file)});
  }
  files_version_ = std::move(version);
}

Instant Scheduler::look_at(const ScheduledFile& file) {
  const Instant now = wall_time();
  const Turn seen = turn_of(workspace_, file);
  if (seen.taken_ms > unix_ms(now + clock_slack)) return pass_over(file);
  const Instant due = due_time(file, seen);
  if (due > now) return due;
  if (leaves_it_to_others(seen, due)) return due;

  // Until the run has begun, and has a lease of its own.
  const auto lease = workspace_.ledger().try_lease(turn_name(file), false);
  const Turn turn = turn_of(workspace_, file);
  if (!lease || turn.taken_ms != seen.taken_ms) return due;
  if (turn.is_paused || Archive(workspace_.shared_state()).covers(file.client, file.experiment))
    return pass_over(file);
  if (const std::optional<Run> going = run_going_on(workspace_, file))
    return going->id == turn.run_id ? pass_over(file) : due;
  try {
    return take_turn(file, turn);
  } catch (const std::exception& error) {
    // The turn stays, for a teammate's server or for when the cause is mended.
    const Message why = reason_of(error);
    if (!is_for_later(error)) {
      warn_once(not_started(file, why));
      change_turn(workspace_, file, [&](Turn& kept) { kept.fail(why); });
    }
    return now + std::clamp((now - due) / 4, scheduler_tick, longest_retry);
  }
}

bool Scheduler::leaves_it_to_others(const Turn& turn, Instant due) {
  if (!workspace_.is_shared() || turn.server != server_id(workspace_) ||
      wall_time() >= due + head_start)
    return false;
  const std::optional<Run> last = last_run_of(workspace_, turn);
  return last && last->state == RunState::incomplete;
}

Instant Scheduler::take_turn(const ScheduledFile& file, const Turn& turn) {
  const std::int64_t now_ms = unix_ms(wall_time());
  const double least_cost = ask("POST", "schedules/check", {{"file", file.file}}).at("least_cost");
  if (least_cost != turn.least_cost)
    change_turn(workspace_, file, [&](Turn& kept) { kept.least_cost = least_cost; });
  if (!can_afford(workspace_.ledger(), file.client, least_cost)) {
    return pass_over(file, Message("workbench.schedule_over_budget",
                                   "a run was skipped, since the monthly budget of the client '{}' "
                                   "was used up",
                                   file.client));
  }
  // Before anything is sent, so that no crash has it paid for twice.
  change_turn(workspace_, file, [&](Turn& kept) {
    kept = {.taken_ms = now_ms,
            .is_paused = kept.is_paused,
            .least_cost = least_cost,
            .started_ms = now_ms,
            .server = server_id(workspace_)};
  });
  start_run(file, turn);
  return due_time(file, turn_of(workspace_, file));
}

/// If there is no room for a job, it gives the turn back as it was `before`, and throws.
void Scheduler::start_run(const ScheduledFile& file, const Turn& before) {
  try {
    Json job = ask("POST", "runs", {{"file", file.file}});
    while (job["run_id"].is_null() && job["error"].is_null()) {
      std::this_thread::sleep_for(scheduler_tick);
      job = ask("GET", "jobs/" + job.value("id", ""));
    }
    if (job["run_id"].is_null()) throw Error(Message(job["error"].value("message", "")));
    change_turn(workspace_, file, [&](Turn& kept) { kept.run_id = job["run_id"]; });
  } catch (const std::exception& error) {
    const bool is_given_back = is_for_later(error);
    change_turn(workspace_, file, [&](Turn& kept) {
      if (!is_given_back) return kept.fail(reason_of(error));
      const bool is_paused = kept.is_paused;
      kept = before;
      kept.is_paused = is_paused;
    });
    if (is_given_back) throw;
    warn_once(not_started(file, reason_of(error)));
  }
}

Instant Scheduler::pass_over(const ScheduledFile& file, const Message& why) {
  if (!why.empty()) warn_once(labelled(file.file, why));
  Instant next;
  change_turn(workspace_, file, [&](Turn& turn) {
    turn.taken_ms = unix_ms(wall_time());
    if (!why.empty()) turn.fail(why);
    next = due_time(file, turn);
  });
  return next;
}

Json Scheduler::ask(const char* method, const std::string& path, const Json& body) {
  const std::string text = dump(body);
  const Request request{
      .method = method, .path = "/api/" + path, .body_size = text.size(), .body = text};
  return Json::parse(service_.answer(request, {"schedule", UserRole::analyst}).body);
}

void Scheduler::warn_once(const Message& problem) {
  if (warned_.insert(problem.text()).second) log::warn(problem);
}

}  // namespace sounding::workbench
