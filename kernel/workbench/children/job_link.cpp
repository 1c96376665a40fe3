#include "workbench/children/job_link.hpp"

namespace sounding::workbench {
namespace {

Json json_of(const Progress& progress) {
  Json collectors = Json::array();
  for (const Progress::Collector& each : progress.collectors) {
    collectors.push_back({{"name", each.name},
                          {"planned", each.planned},
                          {"done", each.done},
                          {"unusable", each.unusable},
                          {"stopped", each.stopped}});
  }
  return {{"collectors", collectors},
          {"verdicts", progress.verdicts},
          {"elapsed_s", progress.elapsed_s}};
}

}  // namespace

Response JobLink::carry_out(isolation::ParentLink& server, const Plan& plan,
                            const std::function<Json(JobLink&)>& work) {
  server.send({"job",
               {{"kind", name_of(plan.kind)},
                {"name", plan.name},
                {"wait_s", in_seconds(plan.wait)},
                {"owner", plan.owner},
                {"outlasts_crashes", plan.outlasts_crashes}}});
  server.receive();  // The server has room for it.
  server.set_awaited(false);
  if (plan.unwatched) server.send({"unwatched", plan.unwatched->count()});
  JobLink link(server);
  return {.body = dump(work(link))};
}

Loop::Guard JobLink::offer(Job::Controls controls) {
  server_.send({"controls", {{"takes_input", controls.tell != nullptr}}});
  return server_.listen([this, controls = std::move(controls)](const isolation::Note& note) {
    // Whoever stops it at once is waiting, also for a plugin that hangs.
    if (note.kind == "stop" && note.data == 0) server_.set_awaited(true);
    if (note.kind == "stop") controls.stop(Duration(note.data.get<std::int64_t>()));
    if (note.kind == "line") controls.tell(note.bytes);
    if (note.kind == "end") controls.tell(std::nullopt);
    if (note.kind == "gestures" && controls.act) controls.act(note.data);
  });
}

void JobLink::set_run(const std::string& run_id) { server_.send({"run", run_id}); }

void JobLink::show(const Progress& progress) { server_.send({"progress", json_of(progress)}); }

void JobLink::say(const Json& message) { server_.send({"said", message}); }

void JobLink::show_window(const Json& state, const std::string& image) {
  server_.send({"window", state, image});
}

}  // namespace sounding::workbench
