// The tools that start work in a child: runs, and plugins' commands.
#include "base/errors.hpp"
#include "mcp/json_parts.hpp"
#include "mcp/tools.hpp"

#include <thread>

namespace sounding::mcp {
namespace {

/// Clients commonly give a call up after a minute.
constexpr Duration wait_for_a_command = std::chrono::seconds(40);

bool is_going(const Json& job) {
  const std::string state = text_in(job, "state");
  return state == "running" || state == "stopping";
}

void show_progress_of(const Json& job, const ToolCall& call) {
  std::int64_t done = 0;
  std::int64_t planned = 0;
  for (const Json& collector : member_of(job.at("progress"), "collectors")) {
    done += collector.at("done").get<std::int64_t>();
    planned += collector.at("planned").get<std::int64_t>();
  }
  if (planned > 0) call.show_progress(done, planned);
}

/// The job when it has ended, the time is up or the call is cancelled.
Json await_job(Api& api, const ToolCall& call, const std::string& id, Duration at_most) {
  const auto deadline = std::chrono::steady_clock::now() + at_most;
  while (true) {
    Json job = api.get("jobs/" + id);
    if (!is_going(job) || call.cancelled.stop_requested() ||
        std::chrono::steady_clock::now() >= deadline)
      return job;
    show_progress_of(job, call);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

/// A command's `text` is its other members again, in words for a terminal.
Json result_of(const Json& job) {
  Json result = job.at("result");
  if (!result.is_object()) return {{"result", result}};
  if (result.size() > 1 + result.count("failed")) result.erase("text");
  return result;
}

Json view_of(const Json& job) {
  Json view = {{"job", job.at("id")}};
  view.update(picked(job, {"name", "state", "run_id"}));
  if (is_going(job)) {
    view["progress"] = job.at("progress");
  } else if (job.at("error").is_null()) {
    view["result"] = result_of(job);
    view.update(picked(view["result"], {"failed"}));
  } else {
    view.update({{"failed", true}, {"error", member_of(job["error"], "detail")}});
  }
  return view;
}

/// Gives the job's id.
std::string begin_job(Api& api, ToolCall& call, const std::string& path, const Json& body) {
  if (call.cancelled.stop_requested()) throw Error(Message("app.stopped", "stopped"));
  std::string id = text_in(api.post(path, body), "id");
  call.abandon = [&api, id] { api.post("jobs/" + id + "/stop", Json::object()); };
  return id;
}

Json followed(Api& api, const ToolCall& call, const std::string& id) {
  return view_of(await_job(api, call, id, seconds(call.arguments.at("wait_s"))));
}

std::string job_named_in(Api& api, const Json& arguments) {
  const std::string name = text_in(arguments, "job");
  for (const Json& job : api.get("jobs")) {
    if (text_in(job, "id") == name || text_in(job, "run_id") == name) return text_in(job, "id");
  }
  throw InputError(Message("mcp.no_job",
                           "this server has no job '{}'. get_run shows any run, also one that "
                           "another process has started.",
                           name));
}

Json saved_experiment(Api& api, const Json& arguments) {
  return chosen(api.get("experiments"), "file", text_in(arguments, "file"), "file");
}

}  // namespace

Json estimate_run(Api& api, ToolCall& call) {
  return api.post("experiments/check", picked(saved_experiment(api, call.arguments), {"file"}));
}

Json start_run(Api& api, ToolCall& call) {
  // A client that repeats its call must not pay twice.
  static std::mutex starting;
  std::unique_lock turn(starting);
  const Json experiment = saved_experiment(api, call.arguments);
  if (const Json& latest = member_of(experiment, "latest"); text_in(latest, "state") == "running")
    throw InputError(Message("mcp.already_running", "{} is already running, as {}",
                             text_in(experiment, "file"), text_in(latest, "run_id")));
  const std::string id = begin_job(api, call, "runs", picked(experiment, {"file"}));
  turn.unlock();
  return followed(api, call, id);
}

Json resume_run(Api& api, ToolCall& call) {
  const std::string run_id = api.run_id(text_in(call.arguments, "run"), call.arguments);
  return followed(api, call, begin_job(api, call, "runs/" + run_id + "/resume", Json::object()));
}

Json follow_job(Api& api, ToolCall& call) {
  return followed(api, call, job_named_in(api, call.arguments));
}

Json stop_job(Api& api, ToolCall& call) {
  const std::string id = job_named_in(api, call.arguments);
  api.post("jobs/" + id + "/stop", picked(call.arguments, {"grace_s"}));
  return followed(api, call, id);
}

Json give_command(Api& api, ToolCall& call, const Json& command) {
  Json body = {{"command", command.at("name")}, {"arguments", call.arguments}};
  if (!command.at("arguments").at("properties").contains("confirmed")) {
    body.update(picked(call.arguments, {"confirmed"}));
    body["arguments"].erase("confirmed");
  }
  // A server that only reads has no tool to follow a job with.
  const Duration patience = api.only_reads() ? std::chrono::hours(24) : wait_for_a_command;
  const Json job = await_job(api, call, begin_job(api, call, "commands", body), patience);
  return text_in(job, "state") == "done" ? result_of(job) : view_of(job);
}

}  // namespace sounding::mcp
