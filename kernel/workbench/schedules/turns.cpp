#include "workbench/schedules/turns.hpp"

#include "base/redaction.hpp"

#include <sounding/digest.hpp>
#include <sounding/message_json.hpp>

namespace sounding::workbench {
namespace {

constexpr const char* turns_owner = "kernel/schedules";

Turn turn_in(const std::string& kept) {
  return kept.empty() ? Turn() : read_as<Turn>(Json::parse(kept));
}

}  // namespace

void Turn::fail(const Message& why) {
  failed_ms = unix_ms(wall_time());
  failure = write_message(redacted(why));
}

std::string turn_name(const ScheduledFile& file) {
  return "schedule-" + sha256(dump(Json::array({file.client, file.experiment}))).substr(0, 32);
}

Turn turn_of(Workspace& workspace, const ScheduledFile& file) {
  return turn_in(workspace.shared_state().get(turns_owner, turn_name(file)));
}

void change_turn(Workspace& workspace, const ScheduledFile& file,
                 const std::function<void(Turn&)>& change) {
  workspace.shared_state().write([&](Ledger& ledger) {
    StateTable state(ledger);
    state.lock(turns_owner);
    Turn turn = turn_in(state.get(turns_owner, turn_name(file), 0));
    change(turn);
    state.put(turns_owner, turn_name(file), json_text(turn), 0);
  });
}

void forget_turn(Workspace& workspace, const ScheduledFile& file) {
  workspace.shared_state().put(turns_owner, turn_name(file), "");
}

Instant due_time(const ScheduledFile& file, const Turn& turn) {
  const std::chrono::milliseconds settled(std::max(file.since_ms, turn.taken_ms));
  return file.schedule ? file.schedule->next_after(Instant(settled)) : Instant::max();
}

std::optional<Run> run_going_on(Workspace& workspace, const ScheduledFile& file) {
  for (const Run& run : workspace.ledger().runs_of(file.client, file.experiment)) {
    if (!has_ended(run) && workspace.as_it_stands(run).state == RunState::running) return run;
  }
  return std::nullopt;
}

std::optional<Run> last_run_of(Workspace& workspace, const Turn& turn) {
  const std::optional<Run> run = workspace.ledger().find_run(turn.run_id);
  return run ? std::optional(workspace.as_it_stands(*run)) : std::nullopt;
}

}  // namespace sounding::workbench
