// What takes time: runs, plugins' commands and login windows.
#include "app/logins.hpp"
#include "app/runner.hpp"
#include "base/text.hpp"
#include "browser/gestures.hpp"
#include "config/resolve.hpp"
#include "workbench/api/platform_routes.hpp"
#include "workbench/children/job_link.hpp"

namespace sounding::workbench {
namespace {

using namespace std::chrono_literals;

/// A run's mistakes show before it begins, and its sender should hear of them.
constexpr Duration wait_for_a_run = 60s;
/// Most commands end sooner, and so need no second request.
constexpr Duration wait_for_a_command = 2s;
/// Long enough to fetch a code from another app, while a phone holds the page still.
constexpr Duration longest_unwatched = 3min;

/// A report may be very large, and has a route of its own.
Json outcome_of(const RunReport& report) {
  return {{"run_id", report.run_id}, {"state", report.state}, {"summary", report.summary}};
}

Response launch(const ChildExchange& exchange, const JobLink::Plan& plan, bool with_workers,
                const std::function<RunReport(Runner&)>& work) {
  return JobLink::carry_out(exchange.server, plan, [&](JobLink& job) {
    Runner runner(exchange.workspace, exchange.setup.catalog);
    runner.with_workers = with_workers;
    runner.observer = std::bind_front(&JobLink::show, &job);
    runner.on_start = [&job](const Run& run) { job.set_run(run.id); };
    const Loop::Guard offered = job.offer({std::bind_front(&Runner::request_stop, &runner)});
    return outcome_of(work(runner));
  });
}

Response command(const ChildExchange& exchange, const JobLink::Plan& plan,
                 const std::shared_ptr<const ExperimentPolicy>& policy,
                 const std::function<Json(Commander&)>& work) {
  policy->trusted().register_keys();
  return JobLink::carry_out(exchange.server, plan, [&](JobLink& job) {
    Commander commander(exchange.workspace, exchange.setup.catalog,
                        policy->trusted().command_config());
    commander.reader = exchange.reader;
    commander.resolve = std::bind_front(&ExperimentPolicy::experiment, policy);
    commander.experiment_file.may_write = std::bind_front(&ExperimentPolicy::may_write, policy);
    commander.observer = std::bind_front(&JobLink::show, &job);
    commander.on_start = [&job](const Run& run) { job.set_run(run.id); };
    commander.on_said = std::bind_front(&JobLink::say, &job);
    if (plan.unwatched) commander.on_window = std::bind_front(&JobLink::show_window, &job);
    const auto tell = [&commander](const std::optional<std::string>& line) {
      line ? commander.tell(*line) : commander.end_input();
    };
    const Loop::Guard offered =
        job.offer({std::bind_front(&Commander::request_stop, &commander), tell,
                   std::bind_front(&Commander::act_in_window, &commander)});
    return work(commander);
  });
}

/// A login is its user's alone, and so is any job whose window is shown in the page.
JobLink::Plan plan_of_command(const Exchange& exchange, JobKind kind, const std::string& name,
                              const Json& body) {
  JobLink::Plan plan{kind, name, wait_for_a_command};
  if (body["in_page"] == true) {
    require(exchange.user, Need::site_logins);
    plan.unwatched = seconds(body.value("unwatched_s", in_seconds(longest_unwatched)));
  }
  if (kind == JobKind::login || plan.unwatched) plan.owner = exchange.user.name;
  return plan;
}

/// The job that the path names. Throws a Refusal if it is another user's.
std::shared_ptr<Job> own_job(const ServerExchange& exchange) {
  std::shared_ptr<Job> job = exchange.jobs.find(exchange.parts[0]);
  if (job->owner().empty() || job->owner() == exchange.user.name) return job;
  throw Refusal(
      403, "not_allowed",
      Message("workbench.not_your_job", "only {}, who began it, can do this", job->owner()));
}

}  // namespace

Response start_run(const ChildExchange& exchange) {
  const Json body = exchange.body(R"({
    "name": {"type": "string"}, "file": {"type": "string"}, "yaml": {"type": "string"},
    "document": {"type": "object"}, "with_workers": {"type": "boolean", "default": false}
  })");
  const Experiment experiment = experiment_in(exchange, body);
  return launch(exchange, {JobKind::run, experiment.id, wait_for_a_run}, body["with_workers"],
                [&](Runner& runner) { return runner.start(experiment); });
}

Response resume_run(const ChildExchange& exchange) {
  const Json body = exchange.body(R"({
    "budget": {"type": "number", "minimum": 0}, "search_price": {"type": "number", "minimum": 0},
    "with_workers": {"type": "boolean", "default": false}
  })");
  const Run run = exchange.run();
  folder_of(exchange.workspace, run);  // Throws for one that is not to be written.
  const Node own = TrustedConfig(exchange.setup).command_config();
  if (run.is_behind) exchange.catch_up(run);
  return launch(exchange, {JobKind::run, run.experiment, wait_for_a_run, true},
                body["with_workers"], [id = run.id, body, own](Runner& runner) {
                  return runner.resume(id, number_at(body, "budget"), own,
                                       number_at(body, "search_price"));
                });
}

Response rejudge_run(const ChildExchange& exchange) {
  const Json body = exchange.body(R"({
    "file": {"type": "string"}, "yaml": {"type": "string"}, "document": {"type": "object"},
    "name": {"type": "string"}, "like": {"type": "string"}
  })");
  const ServerOptions& setup = exchange.setup;
  Workspace& workspace = exchange.workspace;
  const Run run = exchange.run();
  Experiment analysis;
  if (body.contains("like")) {
    analysis = Runner(workspace, setup.catalog).analysis_of(exchange.run(body["like"]).id);
    analysis.out = setup.out.empty() ? resolve_surroundings(setup.config).out : setup.out;
  } else {
    analysis = experiment_in(exchange, body, true);
  }
  if (run.is_behind) exchange.catch_up(run);
  return launch(exchange, {JobKind::run, run.experiment, wait_for_a_run}, false,
                [id = run.id, analysis](Runner& runner) { return runner.rejudge(id, analysis); });
}

Response give_command(const ChildExchange& exchange) {
  const Json body = exchange.body(
      R"({
    "command": {"type": "string"}, "arguments": {"type": "object", "default": {}},
    "confirmed": {"type": "boolean", "default": false},
    "in_page": {"type": "boolean", "default": false}
  })",
      {"command"});
  const std::string name = body["command"];
  const Command* listed = exchange.setup.catalog.find_command(name).second;
  if (listed == nullptr) throw not_found("such command");
  const auto policy = std::make_shared<const ExperimentPolicy>(exchange.setup);
  const Node arguments = policy->arguments(*listed, body["arguments"]);
  const bool confirmed = body["confirmed"];
  const JobLink::Plan plan = plan_of_command(exchange, JobKind::command, name, body);
  return command(exchange, plan, policy, [=](Commander& commander) {
    commander.confirm = [confirmed](const Json& /*plan*/) { return confirmed; };
    Json result = commander.perform(name, arguments);
    if (result.contains("run") && result["run"].contains("summary"))
      result["run"] = outcome_of(read_as<RunReport>(std::move(result["run"])));
    return result;
  });
}

Response open_login(const ChildExchange& exchange) {
  Json request = exchange.body(R"({
    "name": {"type": "string", "minLength": 1}, "check": {"type": "boolean", "default": false},
    "force": {"type": "boolean", "default": false},
    "calibrate": {"type": "boolean", "default": false},
    "in_page": {"type": "boolean", "default": false},
    "unwatched_s": {"type": "number", "minimum": 1, "maximum": 900}
  })",
                               {"name"});
  const std::string name = request["name"];
  check_login_name(name);
  const JobLink::Plan plan = plan_of_command(exchange, JobKind::login, name, request);
  request.erase("in_page");
  request.erase("unwatched_s");
  const auto work = [name, request](Commander& commander) {
    Json outcome;
    log_in(commander, name, request, [&](const Json& result) { outcome = result; });
    outcome["checked_at"] = iso_time(unix_ms(wall_time()));
    outcome.erase("coded_message");
    return outcome;
  };
  return command(exchange, plan, std::make_shared<const ExperimentPolicy>(exchange.setup), work);
}

Response list_jobs(const ServerExchange& exchange) {
  return reply(exchange.jobs.list(exchange.reader));
}

Response show_job(const ServerExchange& exchange) {
  const std::size_t heard = exchange.number("heard", 0, INT32_MAX);
  const std::shared_ptr<Job> job = exchange.jobs.find(exchange.parts[0]);
  Json described = job->describe(heard, exchange.reader);
  if (!job->owner().empty() && job->owner() != exchange.user.name)
    described["said"] = Json::array();
  return reply(described);
}

Response stop_job(const ServerExchange& exchange) {
  const Json body =
      exchange.body(R"({"grace_s": {"type": "number", "minimum": 0, "maximum": 86400}})");
  const std::shared_ptr<Job> job =
      exchange.user.meets(Need::admin) ? exchange.jobs.find(exchange.parts[0]) : own_job(exchange);
  job->stop(body.contains("grace_s") ? seconds(body["grace_s"]) : until_answered);
  return reply(job->describe({}, exchange.reader));
}

Response tell_job(const ServerExchange& exchange) {
  const Json body = exchange.body(R"({"line": {"type": "string"}, "end": {"type": "boolean"}})");
  const std::shared_ptr<Job> job = own_job(exchange);
  if (body.contains("line")) job->tell(body.value("line", ""));
  if (body.value("end", false)) job->tell(std::nullopt);
  return reply(job->describe({}, exchange.reader));
}

Response watch_window(const ServerExchange& exchange) {
  const std::size_t seen = exchange.number("seen", 0, INT32_MAX);
  return reply(own_job(exchange)->window.watch(seen, exchange.reader));
}

Response act_in_window(const ServerExchange& exchange) {
  const std::shared_ptr<Job> job = own_job(exchange);
  // Not by a schema, whose messages would quote what was typed.
  const Json body = parse_json(exchange.request.body, the_body());
  if (!body.contains("gestures") || !body["gestures"].is_array() || body["gestures"].size() > 500)
    throw InputError(Message("workbench.no_gestures", "give a list of at most 500 'gestures'"));
  for (const Json& gesture : body["gestures"]) browser::commands_for(gesture);
  job->act(body["gestures"]);
  return reply(Json::object());
}

}  // namespace sounding::workbench
