#include "workbench/schedules/schedule_routes.hpp"

#include "app/finish_run.hpp"
#include "base/json_values.hpp"
#include "base/redaction.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "host/services.hpp"
#include "scheduling/plugin_set.hpp"
#include "scheduling/pricing.hpp"
#include "workbench/api/documents.hpp"
#include "workbench/schedules/turns.hpp"
#include "workspace/archive.hpp"
#include "workspace/spending.hpp"

#include <sounding/message_json.hpp>

namespace sounding::workbench {
namespace {

/// A run begins within this of its turn, unless its server has died.
constexpr std::chrono::minutes longest_beginning(2);

constexpr int times_in_a_preview = 3;

std::vector<ScheduledFile> present_schedules(const Exchange& exchange) {
  return read_schedules(exchange.setup, remembered_schedules(exchange.workspace));
}

Message first_failure_in(Ledger& ledger, const Run& run) {
  Message reason;
  ledger.each_record(run, "", {.status = "failed", .limit = 1}, [&](const JudgedRecord& failed) {
    reason = read_coded(failed.record.error, failed.record.coded_error);
    return false;
  });
  return reason;
}

Message why_incomplete(Workspace& workspace, const Run& run) {
  if (run.state == RunState::interrupted) return interruption_of(run);
  if (const auto stops = stops_of(workspace.ledger(), run); !stops.empty()) return stops.front();
  const Counts counts = workspace.report_of(run).summary;
  if (counts.failed > 0)
    return Message("workbench.schedule_records_failed", "{} failed, the first with: {}",
                   counts.failed, first_failure_in(workspace.ledger(), run));
  if (const std::int64_t left = counts.pending + counts.failed_verdicts.value_or(0); left > 0)
    return Message("workbench.schedule_incomplete", "the run ended with {} not tried or not judged",
                   left);
  return Message("workbench.schedule_unreported",
                 "the run is incomplete. A source may be stale, or a metric, a report or a message "
                 "may have failed");
}

/// The latest thing that went wrong, unless a run has begun since, or has been completed by hand.
Json failure_of(const Exchange& exchange, const ScheduledFile& file, const Turn& turn,
                const std::optional<Run>& last) {
  const auto failure = [&](std::int64_t at_ms, const Message& why) {
    std::string words = translate(redacted(why), exchange.reader);
    replace_all(words, exchange.setup.root.string() + '/', "");
    return Json{{"at", iso_time(at_ms)}, {"message", words}};
  };
  if (!file.schedule) return failure(file.changed_ms, file.problem);
  if (!turn.failure.is_null()) {
    const Message why = read_message(turn.failure);
    const bool is_mended = why.code() == "workbench.schedule_over_budget" &&
                           can_afford(exchange.workspace.ledger(), file.client, turn.least_cost);
    if (!is_mended) return failure(turn.failed_ms, why);
  }
  if (last && (last->state == RunState::incomplete || last->state == RunState::interrupted))
    return failure(turn.started_ms, why_incomplete(exchange.workspace, *last));
  if (turn.started_ms == 0 || !turn.run_id.empty() ||
      turn.started_ms > unix_ms(wall_time() - longest_beginning))
    return nullptr;
  return failure(turn.started_ms, Message("workbench.schedule_lost",
                                          "the workbench stopped while it was starting the run"));
}

Json describe_schedule(const Exchange& exchange, const ScheduledFile& file,
                       const Archive& archive) {
  Workspace& workspace = exchange.workspace;
  const Turn turn = turn_of(workspace, file);
  const std::optional<Run> last = last_run_of(workspace, turn);
  const bool is_archived = archive.covers(file.client, file.experiment);
  const bool is_paused = turn.is_paused || is_archived;
  const char* state = "waiting";
  if (!can_afford(workspace.ledger(), file.client, turn.least_cost)) state = "over_budget";
  if (last && last->state == RunState::running) state = "running";
  if (is_paused) state = "paused";
  return {
      {"file", file.file},
      {"client", text_or_null(file.client)},
      {"experiment", file.experiment},
      {"schedule", file.written},
      {"state", state},
      {"archived", is_archived},
      {"next_at",
       file.schedule && !is_paused ? Json(iso_time(unix_ms(due_time(file, turn)))) : Json()},
      {"last", last ? Json{{"at", last->started_at}, {"run_id", last->id}, {"state", last->state}}
                    : Json()},
      {"failure", failure_of(exchange, file, turn, last)}};
}

/// As a worker does, a team's server leaves a site to those that have logged in to it.
void require_profile(const Exchange& exchange, const Experiment& experiment,
                     const Instance& collector) {
  const std::string& profile = collector.traits.profile;
  if (!exchange.workspace.is_shared() || profile.empty() ||
      exists(Services::profiles_in(exchange.setup.root, experiment.browser) / profile))
    return;
  throw InputError(Message("workbench.schedule_no_login",
                           "no server that keeps this schedule has logged in to {}", profile));
}

}  // namespace

Response list_schedules(const Exchange& exchange) {
  const Archive archive(exchange.workspace.shared_state());
  Json list = Json::array();
  for (const ScheduledFile& file : present_schedules(exchange))
    list.push_back(describe_schedule(exchange, file, archive));
  return reply(list);
}

Response pause_schedule(const Exchange& exchange) {
  const Json body = exchange.body(R"({
    "client": {"type": "string", "default": ""}, "experiment": {"type": "string"},
    "paused": {"type": "boolean", "default": true}
  })",
                                  {"experiment"});
  for (const ScheduledFile& file : present_schedules(exchange)) {
    if (!file.is_of(body["client"], body["experiment"])) continue;
    change_turn(exchange.workspace, file, [&](Turn& turn) {
      // What fell due meanwhile is not made up, even if no server was there to pass it over.
      if (turn.is_paused) turn.taken_ms = unix_ms(wall_time());
      turn.is_paused = body["paused"];
    });
    return reply(describe_schedule(exchange, file, Archive(exchange.workspace.shared_state())));
  }
  throw not_found("such schedule");
}

Response preview_schedule(const Exchange& exchange) {
  const Json body = exchange.body(R"({"schedule": {"type": "object"}})", {"schedule"});
  const Schedule schedule(node_of(body["schedule"]));
  Json times = Json::array();
  for (Instant time = wall_time(); times.size() < times_in_a_preview;)
    times.push_back(iso_time(unix_ms(time = schedule.next_after(time))));
  return reply({{"next", times}, {"runs_a_month", schedule.runs_a_month(wall_time())}});
}

Response check_scheduled_run(const Exchange& exchange) {
  const Experiment experiment =
      experiment_in(exchange, exchange.body(R"({"file": {"type": "string"}})", {"file"}));
  const PluginSet plugins(experiment, exchange.setup.catalog, exchange.workspace.shared_state(),
                          {});
  double question_bytes = 0;
  for (const Json& question : experiment.questions)
    question_bytes = std::max(question_bytes, static_cast<double>(dump(question["query"]).size()));
  std::optional<double> least;
  for (const auto& collector : plugins.collectors) {
    require_profile(exchange, experiment, *collector);
    const std::optional<Price>& price = collector->step.price;
    // With room for the options that go with a question.
    const double cost =
        price ? cost_of(Forecast(*collector).at_worst(question_bytes + 32), *price) : 0;
    least = std::min(cost, least.value_or(cost));
  }
  return reply({{"least_cost", least.value_or(0)}});
}

}  // namespace sounding::workbench
