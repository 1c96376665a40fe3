// The services of sounding/abi/, answered from a PluginHost's script.
#include "base/translation.hpp"
#include "check/open_call.hpp"
#include "formats/row_request.hpp"
#include "loader/plugin_files.hpp"
#include "stats/statistics_service.hpp"

#include <sounding/abi/browser.h>
#include <sounding/abi/dialogue.h>
#include <sounding/abi/messages.h>
#include <sounding/abi/model.h>
#include <sounding/abi/pacing.h>
#include <sounding/abi/presets.h>
#include <sounding/abi/state.h>

#include <numeric>
#include <span>

namespace sounding::check {
namespace {

using RecordVisit = std::int32_t (*)(void*, const sounding_record*);

/// Lends the bytes for the callback alone, so that a plugin which keeps the view reads rubbish.
void lend(const std::string& bytes, const std::function<void(sounding_view)>& callback) {
  std::string copy = bytes;
  callback(copy.empty() ? sounding_view{} : to_abi(copy));
  std::ranges::fill(copy, '\xDD');
  [[maybe_unused]] const volatile char* kept = copy.data();
}

void play(OpenCall& call, const sounding_http_listener& to) {
  PluginHost& host = call.host;
  const Reply reply = host.replies.empty() ? call.next_standing_reply() : host.replies.front();
  if (!host.replies.empty()) host.replies.pop_front();
  bool enough = false;
  const auto feed = [&](sounding_view bytes) {
    if (!call.is_finished) enough = to.chunk(to.context, bytes) == 0 || enough;
  };
  lend(reply.headers, [&](sounding_view headers) { to.head(to.context, reply.code, headers); });
  for (const std::string& chunk : reply.chunks) lend(chunk, feed);
  if (!enough && !reply.much_later.empty()) lend(reply.much_later, feed);
  if (call.is_finished) return;
  const Status ending = enough ? Status::ok : reply.ending;
  to.done(to.context, static_cast<sounding_status>(ending), to_abi(name_of(ending)));
}

void http_send(sounding_call* raw, const sounding_http_request* sent,
               const sounding_http_listener* listener) {
  OpenCall& call = OpenCall::of(raw);
  http::Request& request = call.host.requests.emplace_back();
  request.method = from_abi(sent->method);
  request.url = from_abi(sent->url);
  request.body = from_abi(sent->body);
  request.idle_timeout_s = sent->idle_timeout_s;
  request.max_body_bytes = sent->max_body_bytes;
  for (const auto& header : std::span(sent->headers, sent->header_count))
    request.headers.emplace_back(from_abi(header.name), from_abi(header.value));
  call.later(listener->done, listener->context, [&call, to = *listener] { play(call, to); });
}

std::pair<Status, std::string> next_model_reply(OpenCall& call) {
  PluginHost& host = call.host;
  if (host.model_replies.empty()) {
    const std::vector<std::string>& chunks = call.next_standing_reply().chunks;
    return {Status::ok, std::accumulate(chunks.begin(), chunks.end(), std::string())};
  }
  auto reply = std::move(host.model_replies.front());
  host.model_replies.pop_front();
  return reply;
}

void model_ask(sounding_call* raw, sounding_view model, const sounding_question* question,
               sounding_done done, void* context) {
  OpenCall& call = OpenCall::of(raw);
  Json asked = Json::parse(from_abi(question->options), nullptr, false);
  if (!asked.is_object())
    return call.accuse(
        Message("check.bad_options", "it asked with options that are not a JSON object"));
  asked.update({{"model", from_abi(model)}, {"text", from_abi(question->text)}});
  call.host.model_questions.push_back(std::move(asked));
  call.later(done, context, [&call, done, context] {
    const std::pair<Status, std::string> reply = next_model_reply(call);
    lend(reply.second, [&](sounding_view text) {
      done(context, static_cast<sounding_status>(reply.first), text);
    });
  });
}

void clock_sleep(sounding_call* raw, std::int64_t wait, sounding_done done, void* context) {
  OpenCall::of(raw).now_ms += wait;
  OpenCall::of(raw).later(done, context, [=] { done(context, SOUNDING_OK, {}); });
}

void pacing_take(sounding_call* raw, const sounding_pace* /*paces*/, std::size_t /*count*/,
                 std::int64_t /*patience_ms*/, sounding_done done, void* context) {
  clock_sleep(raw, 0, done, context);
}

void pacing_take_next(sounding_call* raw, sounding_done done, void* context) {
  clock_sleep(raw, 0, done, context);
}

void browser_act(sounding_call* raw, sounding_view /*action*/, sounding_done done, void* context) {
  OpenCall::of(raw).later(done, context, [=] {
    done(context, SOUNDING_BLOCKED,
         OpenCall::of(raw).tell(Message("check.no_browser", "a check has no browser")));
  });
}

sounding_status dialogue_say(sounding_call* raw, sounding_view json) {
  OpenCall& call = OpenCall::of(raw);
  return call.now([&] { call.host.said.push_back(Json::parse(from_abi(json))); });
}

void dialogue_hear(sounding_call* raw, std::int64_t /*timeout_ms*/, sounding_done done,
                   void* context) {
  OpenCall& call = OpenCall::of(raw);
  call.later(done, context, [&call, done, context] {
    std::deque<std::string>& lines = call.host.typed_lines;
    if (lines.empty())
      return done(context, SOUNDING_BLOCKED,
                  call.tell(Message("app.input_ended", "the input has ended")));
    const std::string line = std::move(lines.front());
    lines.pop_front();
    lend(line, [&](sounding_view text) { done(context, SOUNDING_OK, text); });
  });
}

sounding_status artifacts_stage(sounding_call* raw, sounding_view name, sounding_view* path) {
  OpenCall& call = OpenCall::of(raw);
  return call.now([&] {
    const std::filesystem::path file = call.outcome.files.emplace_back(from_abi(name));
    if (file.has_parent_path())
      call.accuse(Message("check.folder_in_name", "it staged a name with a folder in it"));
    *path = to_abi(call.lent.emplace_back(call.host.run_directory / file.filename()));
  });
}

sounding_status artifacts_keep(sounding_call* raw, sounding_view name, sounding_view /*bytes*/,
                               std::int64_t /*expires_ms*/) {
  OpenCall& call = OpenCall::of(raw);
  return call.now([&] { call.outcome.files.emplace_back(from_abi(name)); });
}

sounding_status query_records(sounding_call* raw, sounding_view judge, RecordVisit visit,
                              void* context) {
  OpenCall& call = OpenCall::of(raw);
  return call.now([&] {
    for (Record record : call.host.run_records) {
      if (judge.size == 0) record.verdict = {};
      const sounding_record view = as_given(call.host, record);
      if (visit(context, &view) == 0) return;
    }
  });
}

sounding_status rows_read(sounding_call* raw, sounding_view file,
                          std::int32_t (*visit)(void*, sounding_view, std::uint64_t),
                          void* context) {
  return OpenCall::of(raw).now([&] {
    const RowRequest request{row_file_of(from_abi(file)), vocabulary_in(from_abi(file))};
    read_requested_rows(request, [&](std::string_view row, int line) {
      return visit(context, to_abi(row), line) != 0;
    });
  });
}

sounding_status presets_read(sounding_call* raw, sounding_view prefix, sounding_view schema,
                             sounding_view* json) {
  OpenCall& call = OpenCall::of(raw);
  return call.now([&] {
    *json = to_abi(call.lent.emplace_back(
        read_preset_files(call.host.presets, from_abi(prefix), from_abi(schema))));
  });
}

sounding_status state_get(sounding_call* raw, sounding_view key, sounding_view* value) {
  OpenCall& call = OpenCall::of(raw);
  return call.now([&] {
    *value = to_abi(call.lent.emplace_back(call.host.state[std::string(from_abi(key))]));
  });
}

sounding_status state_put(sounding_call* raw, sounding_view key, const sounding_view* expected,
                          sounding_view value, std::int64_t /*expires_ms*/, std::int32_t* written) {
  OpenCall& call = OpenCall::of(raw);
  return call.now([&] {
    std::string& kept = call.host.state[std::string(from_abi(key))];
    const bool may_write = expected == nullptr || from_abi(*expected) == kept;
    if (may_write) kept = from_abi(value);
    if (written != nullptr) *written = may_write ? 1 : 0;
  });
}

sounding_status state_each(sounding_call* raw, sounding_view prefix,
                           std::int32_t (*visit)(void*, sounding_view, sounding_view),
                           void* context) {
  OpenCall& call = OpenCall::of(raw);
  return call.now([&] {
    const std::map<std::string, std::string> entries = call.host.state;
    for (const auto& [key, value] : entries) {
      const bool is_wanted = key.starts_with(from_abi(prefix)) && !value.empty();
      if (is_wanted && visit(context, to_abi(key), to_abi(value)) == 0) return;
    }
  });
}

/// It is no operation, since nothing that the kernel does can make it fail.
sounding_status messages_translate(sounding_call* raw, sounding_view message,
                                   sounding_view language, sounding_view* text) {
  const Reader reader = reader_for(from_abi(language), result_reader());
  *text =
      to_abi(OpenCall::of(raw).lent.emplace_back(translate(message_in(from_abi(message)), reader)));
  return SOUNDING_OK;
}

void messages_log(sounding_call* raw, std::int32_t level, sounding_view message) {
  raw->log(raw, level, to_abi(message_in(from_abi(message)).text()));
}

/// For an operation that has nothing to do here but to be counted, and perhaps to fail.
constexpr auto only_count = [](sounding_call* call, auto...) {
  return OpenCall::of(call).now([] {});
};

}  // namespace

const void* scripted_service(std::string_view id) {
  static constexpr sounding_artifacts artifacts{sizeof artifacts, artifacts_stage, artifacts_keep};
  static constexpr sounding_browser browser{sizeof browser, browser_act};
  static constexpr sounding_clock clock{
      sizeof clock, [](sounding_call* call) { return OpenCall::of(call).now_ms; }, clock_sleep};
  static constexpr sounding_dialogue dialogue{sizeof dialogue, dialogue_say, dialogue_hear};
  static constexpr sounding_evidence evidence{
      sizeof evidence,
      [](sounding_call*, sounding_view, sounding_view, sounding_view* json) -> sounding_status {
        *json = to_abi("null");
        return SOUNDING_OK;
      }};
  static constexpr sounding_http http{sizeof http, http_send};
  static constexpr sounding_messages messages{sizeof messages, messages_translate, messages_log};
  static constexpr sounding_model model{sizeof model, model_ask};
  static constexpr sounding_pacing pacing{sizeof pacing, pacing_take, only_count, pacing_take_next};
  static constexpr sounding_presets presets{sizeof presets, presets_read};
  static constexpr sounding_query query{sizeof query, query_records, only_count};
  static constexpr sounding_rows rows{sizeof rows, rows_read};
  static constexpr sounding_secrets secrets{
      sizeof secrets, [](sounding_call* call, sounding_view param) {
        return to_abi(OpenCall::of(call).host.secrets[std::string(from_abi(param))]);
      }};
  static constexpr sounding_state state{sizeof state, state_get, state_put, state_each};
  static const std::map<std::string_view, const void*> tables{
      {SOUNDING_ARTIFACTS, &artifacts},
      {SOUNDING_BROWSER, &browser},
      {SOUNDING_CLOCK, &clock},
      {SOUNDING_HTTP, &http},
      {SOUNDING_MODEL, &model},
      {SOUNDING_PACING, &pacing},
      {SOUNDING_PRESETS, &presets},
      {SOUNDING_QUERY, &query},
      {SOUNDING_ROWS, &rows},
      {SOUNDING_SECRETS, &secrets},
      {SOUNDING_STATE, &state},
      {SOUNDING_EVIDENCE, &evidence},
      {SOUNDING_MESSAGES, &messages},
      {SOUNDING_DIALOGUE, &dialogue},
      {SOUNDING_STATISTICS, &statistics_service}};
  return tables.contains(id) ? tables.at(id) : nullptr;
}

}  // namespace sounding::check
