// The service tables of sounding/abi/, each a thin adapter from C to the kernel.
#include "base/translation.hpp"
#include "formats/row_request.hpp"
#include "host/browsers.hpp"
#include "host/host_call.hpp"
#include "host/http_client.hpp"
#include "host/plugin_rules.hpp"
#include "host/state_services.hpp"
#include "loader/plugin_files.hpp"
#include "loader/programs/program_host.hpp"
#include "stats/statistics_service.hpp"

#include <sounding/abi/artifacts.h>
#include <sounding/abi/browser.h>
#include <sounding/abi/clock.h>
#include <sounding/abi/dialogue.h>
#include <sounding/abi/evidence.h>
#include <sounding/abi/http.h>
#include <sounding/abi/messages.h>
#include <sounding/abi/model.h>
#include <sounding/abi/presets.h>
#include <sounding/abi/query.h>
#include <sounding/abi/rows.h>
#include <sounding/abi/secrets.h>

namespace sounding {
namespace {

void http_send(sounding_call* raw, const sounding_http_request* request,
               const sounding_http_listener* listener) {
  HostCall& call = HostCall::of(raw);
  // A GET after refused POSTs only looks up why, such as which models there are. It is not billed.
  const std::string_view method = from_abi(request->method);
  const bool was_refused = call.has_posted && call.requests == call.requests_turned_away;
  const int weight = was_refused && method == "GET" ? 0 : 1;
  call.has_posted |= method == "POST";
  call.requests += weight;
  const auto turn_away = [&call, weight] { call.requests_turned_away += weight; };
  const auto begin = [&](HostCall::Done done) {
    const auto head = [&call, turn_away, to = listener->context, tell = listener->head](
                          int code, auto headers) {
      // A gateway's timeout says nothing of what the service behind it did.
      if (code >= 300 && code != 504 && code != 524) turn_away();
      call.enter([&] { tell(to, code, to_abi(headers)); });
    };
    const auto chunk = [&call, to = listener->context, tell = listener->chunk](auto bytes) {
      bool wants_more = false;
      call.enter([&] { wants_more = tell(to, to_abi(bytes)) != 0; });
      return wants_more;
    };
    return call.services->http.send(*request, {head, chunk, std::move(done), turn_away});
  };
  call.start_operation(begin, to_plugin(listener->done, listener->context));
}

std::int64_t clock_now(sounding_call* call) {
  return unix_ms(HostCall::of(call).services->loop.now());
}

void clock_sleep(sounding_call* raw, std::int64_t milliseconds, sounding_done woken,
                 void* context) {
  HostCall& call = HostCall::of(raw);
  const auto begin = [&](HostCall::Done done) {
    return call.services->loop.after(std::chrono::milliseconds(milliseconds),
                                     [done = std::move(done)] { done(Status::ok, ""); });
  };
  call.start_operation(begin, to_plugin(woken, context));
}

void model_ask(sounding_call* raw, sounding_view name, const sounding_question* question,
               sounding_done answered, void* context) {
  HostCall& call = HostCall::of(raw);
  const auto begin = [&](HostCall::Done done) {
    return call.ask_model(from_abi(name), *question, std::move(done));
  };
  call.start_operation(begin, to_plugin(answered, context));
}

void browser_act(sounding_call* raw, sounding_view action, sounding_done acted, void* context) {
  HostCall& call = HostCall::of(raw);
  const auto begin = [&](HostCall::Done done) {
    return call.services->browsers.act(call, from_abi(action), std::move(done));
  };
  call.start_operation(begin, to_plugin(acted, context));
}

sounding_view secrets_get(sounding_call* call, sounding_view param) {
  const auto& keys = HostCall::of(call).callee.secrets;
  const auto found = keys.find(from_abi(param));
  return found == keys.end() ? sounding_view{} : to_abi(found->second);
}

sounding_status artifacts_stage(sounding_call* raw, sounding_view name, sounding_view* path) {
  HostCall& call = HostCall::of(raw);
  return call.attempt([&] {
    if (!call.stage)
      throw Failure(Status::internal,
                    Message("host.cannot_stage", "only a reporter can stage a file"));
    *path = to_abi(call.stage(from_abi(name)));
  });
}

sounding_status artifacts_keep(sounding_call* raw, sounding_view name, sounding_view bytes,
                               std::int64_t expires_ms) {
  HostCall& call = HostCall::of(raw);
  return call.attempt([&] {
    if (!call.keep)
      throw Failure(Status::internal, Message("host.cannot_keep", "only a source can keep a file"));
    call.keep(from_abi(name), from_abi(bytes), expires_ms);
  });
}

sounding_status query_earlier(sounding_call* raw, sounding_view kind, std::int64_t since_ms,
                              std::int32_t (*visit)(void*, sounding_view, const sounding_record*),
                              void* context) {
  HostCall& call = HostCall::of(raw);
  return call.attempt([&] {
    call.query.earlier(std::string(from_abi(kind)), since_ms,
                       [&](std::string_view run_id, const Record& record) {
                         const sounding_record view = to_abi(record);
                         const crash_guard::InPlugin inside(call.callee.blamed);
                         return visit(context, to_abi(run_id), &view) != 0;
                       });
  });
}

sounding_status query_records(sounding_call* raw, sounding_view judge,
                              std::int32_t (*visit)(void*, const sounding_record*), void* context) {
  HostCall& call = HostCall::of(raw);
  return call.attempt([&] {
    call.query.records(std::string(from_abi(judge)), [&](const Record& record) {
      const sounding_record view = to_abi(record);
      const crash_guard::InPlugin inside(call.callee.blamed);
      return visit(context, &view) != 0;
    });
  });
}

sounding_status evidence_counted(sounding_call* raw, sounding_view metric, sounding_view output_id,
                                 sounding_view* json) {
  HostCall& call = HostCall::of(raw);
  return call.attempt([&] {
    call.lent = call.query.counted(from_abi(metric), from_abi(output_id));
    *json = to_abi(call.lent);
  });
}

sounding_status rows_read(sounding_call* raw, sounding_view file,
                          std::int32_t (*visit)(void*, sounding_view, std::uint64_t),
                          void* context) {
  HostCall& call = HostCall::of(raw);
  return call.attempt([&] {
    const RowRequest request{row_file_of(from_abi(file)), vocabulary_in(from_abi(file))};
    read_requested_rows(request, [&](std::string_view row, int line) {
      const crash_guard::InPlugin inside(call.callee.blamed);
      return visit(context, to_abi(row), line) != 0;
    });
  });
}

sounding_status presets_read(sounding_call* raw, sounding_view prefix, sounding_view schema,
                             sounding_view* json) {
  HostCall& call = HostCall::of(raw);
  return call.attempt([&] {
    call.lent = read_preset_files(call.callee.presets, from_abi(prefix), from_abi(schema));
    *json = to_abi(call.lent);
  });
}

sounding_status messages_translate(sounding_call* raw, sounding_view message,
                                   sounding_view language, sounding_view* text) {
  HostCall& call = HostCall::of(raw);
  return call.attempt([&] {
    call.last_translated = call.restored(message_in(from_abi(message)));
    call.lent = translate(call.last_translated, reader_for(from_abi(language), *call.reader));
    *text = to_abi(call.lent);
  });
}

void messages_log(sounding_call* raw, std::int32_t level, sounding_view message) {
  HostCall& call = HostCall::of(raw);
  call.attempt([&] { call.write_log(level, message_in(from_abi(message))); });
}

sounding_status dialogue_say(sounding_call* raw, sounding_view json) {
  HostCall& call = HostCall::of(raw);
  return call.attempt([&] { call.say(from_abi(json)); });
}

void dialogue_hear(sounding_call* raw, std::int64_t timeout_ms, sounding_done heard,
                   void* context) {
  HostCall& call = HostCall::of(raw);
  const auto begin = [&](HostCall::Done done) {
    return call.hear(std::chrono::milliseconds(timeout_ms), std::move(done));
  };
  call.start_operation(begin, to_plugin(heard, context));
}

Loop* keep_open(sounding_call* raw, sounding_done cancelled, void* context) {
  HostCall& call = HostCall::of(raw);
  if (call.services == nullptr) return nullptr;
  call.start_operation([](const HostCall::Done&) { return Loop::Guard(); },
                       to_plugin(cancelled, context));
  return &call.services->loop;
}

constexpr ProgramHost program_host{
    [](sounding_call* call) { return HostCall::of(call).callee.entry; }, keep_open,
    [](sounding_call*, const Message&) {}};
constexpr sounding_http http_service{sizeof http_service, http_send};
constexpr sounding_clock clock_service{sizeof clock_service, clock_now, clock_sleep};
constexpr sounding_model model_service{sizeof model_service, model_ask};
constexpr sounding_browser browser_service{sizeof browser_service, browser_act};
constexpr sounding_secrets secrets_service{sizeof secrets_service, secrets_get};
constexpr sounding_artifacts artifacts_service{sizeof artifacts_service, artifacts_stage,
                                               artifacts_keep};
constexpr sounding_query query_service{sizeof query_service, query_records, query_earlier};
constexpr sounding_evidence evidence_service{sizeof evidence_service, evidence_counted};
constexpr sounding_presets presets_service{sizeof presets_service, presets_read};
constexpr sounding_dialogue dialogue_service{sizeof dialogue_service, dialogue_say, dialogue_hear};
constexpr sounding_messages messages_service{sizeof messages_service, messages_translate,
                                             messages_log};
constexpr sounding_rows rows_service{sizeof rows_service, rows_read};

}  // namespace

const void* find_service(const HostCall& call, std::string_view id) {
  if (id == program_host_id) return &program_host;
  const ServiceOffer offer{.may_wait = call.services != nullptr,
                           .has_state = call.callee.shared_state != nullptr,
                           .has_models = call.ask_model != nullptr,
                           .has_files = call.stage || call.keep,
                           .has_records = call.query.records != nullptr,
                           .has_evidence = call.query.counted != nullptr,
                           .has_dialogue = call.hear != nullptr};
  if (!offer.includes(id)) return nullptr;
  for (const auto& [own, table] : std::initializer_list<std::pair<std::string_view, const void*>>{
           {SOUNDING_SECRETS, &secrets_service},
           {SOUNDING_MESSAGES, &messages_service},
           {SOUNDING_HTTP, &http_service},
           {SOUNDING_CLOCK, &clock_service},
           {SOUNDING_BROWSER, &browser_service},
           {SOUNDING_ROWS, &rows_service},
           {SOUNDING_PRESETS, &presets_service},
           {SOUNDING_STATE, &state_service},
           {SOUNDING_PACING, &pacing_service},
           {SOUNDING_MODEL, &model_service},
           {SOUNDING_ARTIFACTS, &artifacts_service},
           {SOUNDING_QUERY, &query_service},
           {SOUNDING_EVIDENCE, &evidence_service},
           {SOUNDING_STATISTICS, &statistics_service},
           {SOUNDING_DIALOGUE, &dialogue_service}}) {
    if (own == id) return table;
  }
  return nullptr;
}

}  // namespace sounding
