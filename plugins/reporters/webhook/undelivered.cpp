#include "undelivered.hpp"

#include "hashes.hpp"

#include <sounding/params.hpp>
#include <sounding/state.hpp>

namespace sounding::webhook {
namespace {

constexpr const char* undelivered_prefix = "undelivered/";

/// An experiment that is no longer run cannot clear its own.
constexpr std::chrono::days undelivered_kept{7};

struct NoArguments {
  void declare(Fields& /*field*/) {}
};

}  // namespace

void note_undelivered(Call call, const Report& run, const std::string& variable, std::size_t count,
                      const Message& problem) {
  const State state(call);
  const std::string key =
      undelivered_prefix + fingerprint(dump(Json::array({run.experiment, run.client, variable})));
  if (count == 0) {
    if (!state.get(key).empty()) state.put(key, "");
    return;
  }
  const Json note = {{"experiment", run.experiment},
                     {"client", run.client.empty() ? Json() : Json(run.client)},
                     {"url_env", variable},
                     {"count", count},
                     {"problem", Phrase{problem.text(), call.translate(problem, "zh")}}};
  state.put(key, dump(note), call.now() + undelivered_kept);
}

Command undelivered_command() {
  return {.name = "webhook undelivered",
          .summary = "List the experiments whose last run could not deliver its alerts",
          .arguments = schema_of<NoArguments>(),
          .only_reads = true};
}

Json list_undelivered(Call call) {
  Json notes = Json::array();
  State(call).each(undelivered_prefix, [&](std::string_view /*key*/, std::string_view note) {
    notes.push_back(Json::parse(note));
    return true;
  });
  Json text = Json::array();
  for (const Json& note : notes) {
    text.push_back(call.translate(Message(
        "reporter_webhook.waiting", "{}: {} alert(s) did not reach {}: {}",
        note.value("experiment", ""), note.value("count", 0), note.value("url_env", ""),
        note.at("problem").value(call.translate(Message("reporter_webhook.language", "en")), ""))));
  }
  if (notes.empty())
    text.push_back(
        call.translate(Message("reporter_webhook.none_waiting", "No delivery has failed.")));
  return {{"text", text}, {"undelivered", notes}};
}

}  // namespace sounding::webhook
