#include "loader/programs/services.hpp"

#include "base/text.hpp"
#include "loader/programs/results.hpp"

#include <sounding/abi/artifacts.h>
#include <sounding/abi/browser.h>
#include <sounding/abi/clock.h>
#include <sounding/abi/dialogue.h>
#include <sounding/abi/evidence.h>
#include <sounding/abi/http.h>
#include <sounding/abi/messages.h>
#include <sounding/abi/model.h>
#include <sounding/abi/pacing.h>
#include <sounding/abi/presets.h>
#include <sounding/abi/query.h>
#include <sounding/abi/rows.h>
#include <sounding/abi/secrets.h>
#include <sounding/abi/state.h>
#include <sounding/abi/statistics.h>
#include <sounding/digest.hpp>
#include <sounding/message_json.hpp>
#include <sounding/record.hpp>

#include <map>

namespace sounding::programs {
namespace {

using Result = std::optional<std::string>;

constexpr const char* nothing = "null";
constexpr std::nullopt_t later = std::nullopt;

template <class Table>
const Table& table_for(const ServiceUse& use, const char* id) {
  if (const void* table = use.call->service(use.call, id)) return *static_cast<const Table*>(table);
  throw Failure(Status::internal,
                Message("loader.not_offered", "this call is not offered the service {}",
                        use.request["use"].get<std::string>()));
}

/// Empty where it is not given.
sounding_view text_of(const Json& object, const char* name) {
  if (!object.contains(name) || object[name].is_null()) return {};
  return to_abi(object[name].get_ref<const std::string&>());
}

std::int64_t number_of(const Json& object, const char* name) {
  return object.value(name, std::int64_t{0});
}

/// From the text `name`, or from `name`_base64.
std::string bytes_of(const Json& object, const std::string& name) {
  if (object.contains(name)) return object[name];
  return decode_base64(object.value(name + "_base64", ""));
}

std::string as_json(sounding_view text) { return JsonWriter().value(from_abi(text)).take().text; }

ServiceUse& use_at(void* context) { return *static_cast<ServiceUse*>(context); }

/// Completes a use with what `Convert` makes of the service's text.
template <auto Convert>
void completion(void* context, sounding_status status, sounding_view text) {
  ServiceUse& use = use_at(context);
  if (status == SOUNDING_OK) return use.client.complete(use, Status::ok, Convert(use, text));
  use.client.complete(use, static_cast<Status>(status), from_abi(text));
}

constexpr auto with_nothing = completion<[](ServiceUse&, sounding_view) { return nothing; }>;
constexpr auto with_text =
    completion<[](ServiceUse&, sounding_view text) { return as_json(text); }>;

std::int32_t give_part(void* context, std::string_view json) {
  const ServiceUse& use = use_at(context);
  use.client.send_part(use, json);
  return use.client.is_listening() && !use.has_enough ? 1 : 0;
}

void take_head(void* context, std::int32_t code, sounding_view headers) {
  ServiceUse& use = use_at(context);
  use.response = {{"code", code}, {"headers", as_utf8(from_abi(headers))}};
  if (use.request.value("stream", false)) give_part(context, dump(use.response));
}

std::int32_t take_chunk(void* context, sounding_view bytes) {
  ServiceUse& use = use_at(context);
  if (use.request.value("stream", false))
    return give_part(context, dump({{"body_base64", base64(from_abi(bytes))}}));
  use.body += from_abi(bytes);
  return 1;
}

std::string whole_response(ServiceUse& use, sounding_view /*text*/) {
  use.response["body_base64"] = base64(use.body);
  return dump(use.response);
}

Result http_send(ServiceUse& use) {
  const Json& asked = use.request;
  use.request["stream"] = asked.value("stream", false);  // So that no callback meets a wrong type.
  const Json named = asked.value("headers", Json::object());
  std::vector<sounding_http_header> headers;
  for (auto header = named.begin(); header != named.end(); ++header)
    headers.push_back({to_abi(header.key()), to_abi(header->get_ref<const std::string&>())});
  const std::string method = asked.value("method", "GET");
  const std::string body = bytes_of(asked, "body");
  const sounding_http_request request{sizeof request,
                                      to_abi(method),
                                      text_of(asked, "url"),
                                      headers.data(),
                                      headers.size(),
                                      to_abi(body),
                                      asked.value("idle_timeout_s", 0.0),
                                      asked.value("max_body_bytes", std::uint64_t{0})};
  const sounding_http_listener listener{sizeof listener, &use, take_head, take_chunk,
                                        completion<whole_response>};
  table_for<sounding_http>(use, SOUNDING_HTTP).send(use.call, &request, &listener);
  return later;
}

Result model_ask(ServiceUse& use) {
  const std::string options = dump(use.request.value("options", Json::object()));
  const sounding_question question{sizeof question, text_of(use.request, "text"), to_abi(options)};
  table_for<sounding_model>(use, SOUNDING_MODEL)
      .ask(use.call, text_of(use.request, "model"), &question, with_text, &use);
  return later;
}

std::string action_result(ServiceUse& /*use*/, sounding_view text) {
  const std::string_view all = from_abi(text);
  const std::size_t end = all.find('\0');
  JsonWriter json;
  json.begin_object().key("result").raw(dump(Json::parse(all.substr(0, end), nullptr, false)));
  if (end != std::string_view::npos) json.member("bulk_base64", base64(all.substr(end + 1)));
  return json.end_object().take().text;
}

Result browser_act(ServiceUse& use) {
  table_for<sounding_browser>(use, SOUNDING_BROWSER)
      .act(use.call, to_abi(dump(use.request.at("action"))), completion<action_result>, &use);
  return later;
}

Result clock_now(ServiceUse& use) {
  return std::to_string(table_for<sounding_clock>(use, SOUNDING_CLOCK).now_ms(use.call));
}

Result clock_sleep(ServiceUse& use) {
  table_for<sounding_clock>(use, SOUNDING_CLOCK)
      .sleep(use.call, number_of(use.request, "milliseconds"), with_nothing, &use);
  return later;
}

sounding_pace pace_in(const Json& pace) {
  return {text_of(pace, "key"), number_of(pace, "busy_ms")};
}

Result pacing_take(ServiceUse& use) {
  std::vector<sounding_pace> paces;
  for (const Json& pace : use.request.at("paces")) paces.push_back(pace_in(pace));
  table_for<sounding_pacing>(use, SOUNDING_PACING)
      .take(use.call, paces.data(), paces.size(), number_of(use.request, "patience_ms"),
            with_nothing, &use);
  return later;
}

Result pacing_take_next(ServiceUse& use) {
  table_for<sounding_pacing>(use, SOUNDING_PACING).take_next(use.call, with_nothing, &use);
  return later;
}

Result pacing_rest(ServiceUse& use) {
  check(use.call,
        table_for<sounding_pacing>(use, SOUNDING_PACING).rest(use.call, pace_in(use.request)));
  return nothing;
}

Result dialogue_say(ServiceUse& use) {
  check(use.call, table_for<sounding_dialogue>(use, SOUNDING_DIALOGUE)
                      .say(use.call, to_abi(dump(use.request.at("message")))));
  return nothing;
}

Result dialogue_hear(ServiceUse& use) {
  table_for<sounding_dialogue>(use, SOUNDING_DIALOGUE)
      .hear(use.call, number_of(use.request, "timeout_ms"), with_text, &use);
  return later;
}

Result secrets_get(ServiceUse& use) {
  return as_json(table_for<sounding_secrets>(use, SOUNDING_SECRETS)
                     .get(use.call, text_of(use.request, "param")));
}

Result messages_translate(ServiceUse& use) {
  const std::string message = dump(write_message(read_message(use.request.at("message"))));
  sounding_view text{};
  check(use.call,
        table_for<sounding_messages>(use, SOUNDING_MESSAGES)
            .translate(use.call, to_abi(message), text_of(use.request, "language"), &text));
  return as_json(text);
}

Result presets_read(ServiceUse& use) {
  const std::string schema = dump(use.request.value("schema", Json::object()));
  sounding_view json{};
  check(use.call, table_for<sounding_presets>(use, SOUNDING_PRESETS)
                      .read(use.call, text_of(use.request, "prefix"), to_abi(schema), &json));
  return std::string(from_abi(json));
}

Result evidence_counted(ServiceUse& use) {
  sounding_view json{};
  check(use.call, table_for<sounding_evidence>(use, SOUNDING_EVIDENCE)
                      .counted(use.call, text_of(use.request, "metric"),
                               text_of(use.request, "output_id"), &json));
  return std::string(from_abi(json));
}

std::vector<sounding_ratio> ratios_in(const Json& pairs) {
  std::vector<sounding_ratio> ratios;
  for (const Json& pair : pairs) ratios.push_back({pair.at(0), pair.at(1)});
  return ratios;
}

/// A rate or, with `base`, its difference from that one. NaN is written as null.
Result statistics_estimate(ServiceUse& use) {
  const auto& table = table_for<sounding_statistics>(use, SOUNDING_STATISTICS);
  const auto own = ratios_in(use.request.at("questions"));
  const auto base = ratios_in(use.request.value("base", Json::array()));
  sounding_estimate found{};
  sounding_status status = SOUNDING_INVALID_INPUT;
  if (base.empty()) {
    status = table.rate(use.call, own.data(), own.size(), &found);
  } else if (base.size() == own.size()) {
    status = table.difference(use.call, base.data(), own.data(), own.size(), &found);
  }
  if (status != SOUNDING_OK) {
    throw Failure(
        Status::internal,
        Message("loader.bad_counts",
                "an estimate needs a count and its total for each question, in both lists"));
  }
  return dump({{"value", found.value},
               {"low", found.low},
               {"high", found.high},
               {"p_value", found.p_value}});
}

Result artifacts_stage(ServiceUse& use) {
  sounding_view path{};
  check(use.call, table_for<sounding_artifacts>(use, SOUNDING_ARTIFACTS)
                      .stage(use.call, text_of(use.request, "name"), &path));
  return as_json(path);
}

Result artifacts_keep(ServiceUse& use) {
  check(use.call,
        table_for<sounding_artifacts>(use, SOUNDING_ARTIFACTS)
            .keep(use.call, text_of(use.request, "name"), to_abi(bytes_of(use.request, "content")),
                  number_of(use.request, "expires_ms")));
  return nothing;
}

Result state_get(ServiceUse& use) {
  sounding_view value{};
  check(use.call, table_for<sounding_state>(use, SOUNDING_STATE)
                      .get(use.call, text_of(use.request, "key"), &value));
  return as_json(value);
}

Result state_put(ServiceUse& use) {
  const Json& asked = use.request;
  const sounding_view expected = text_of(asked, "expected");
  std::int32_t written = 0;
  check(use.call,
        table_for<sounding_state>(use, SOUNDING_STATE)
            .put(use.call, text_of(asked, "key"), asked.contains("expected") ? &expected : nullptr,
                 text_of(asked, "value"), number_of(asked, "expires_ms"), &written));
  return written != 0 ? "true" : "false";
}

Result state_each(ServiceUse& use) {
  const auto visit = [](void* context, sounding_view key, sounding_view value) {
    return give_part(context, dump({{"key", from_abi(key)}, {"value", from_abi(value)}}));
  };
  check(use.call, table_for<sounding_state>(use, SOUNDING_STATE)
                      .each(use.call, text_of(use.request, "prefix"), visit, &use));
  return nothing;
}

Result rows_read(ServiceUse& use) {
  const auto visit = [](void* context, sounding_view row, std::uint64_t line) {
    JsonWriter json;
    json.begin_object().member("row", from_abi(row)).member("line", line).end_object();
    return give_part(context, json.text());
  };
  check(use.call, table_for<sounding_rows>(use, SOUNDING_ROWS)
                      .read(use.call, to_abi(dump(use.request.at("file"))), visit, &use));
  return nothing;
}

Result query_records(ServiceUse& use) {
  const auto visit = [](void* context, const sounding_record* record) {
    JsonWriter json;
    write_record(json, *record);
    return give_part(context, json.text());
  };
  check(use.call, table_for<sounding_query>(use, SOUNDING_QUERY)
                      .records(use.call, text_of(use.request, "judge"), visit, &use));
  return nothing;
}

Result query_earlier(ServiceUse& use) {
  const auto visit = [](void* context, sounding_view run_id, const sounding_record* record) {
    JsonWriter json;
    write_record(json.begin_object().member("run_id", from_abi(run_id)).key("record"), *record);
    return give_part(context, json.end_object().text());
  };
  check(use.call, table_for<sounding_query>(use, SOUNDING_QUERY)
                      .earlier(use.call, text_of(use.request, "kind"),
                               number_of(use.request, "since_ms"), visit, &use));
  return nothing;
}

}  // namespace

std::optional<std::string> begin_service(ServiceUse& use) {
  static const std::map<std::string, Result (*)(ServiceUse&)> services{
      {"artifacts.keep", artifacts_keep},
      {"artifacts.stage", artifacts_stage},
      {"browser.act", browser_act},
      {"clock.now", clock_now},
      {"clock.sleep", clock_sleep},
      {"dialogue.hear", dialogue_hear},
      {"dialogue.say", dialogue_say},
      {"evidence.counted", evidence_counted},
      {"http.send", http_send},
      {"messages.translate", messages_translate},
      {"model.ask", model_ask},
      {"pacing.rest", pacing_rest},
      {"pacing.take", pacing_take},
      {"pacing.take_next", pacing_take_next},
      {"presets.read", presets_read},
      {"query.earlier", query_earlier},
      {"query.records", query_records},
      {"rows.read", rows_read},
      {"secrets.get", secrets_get},
      {"state.each", state_each},
      {"state.get", state_get},
      {"state.put", state_put},
      {"statistics.estimate", statistics_estimate}};
  const std::string name = use.request["use"];
  const auto found = services.find(name);
  if (found != services.end()) return found->second(use);
  throw Failure(Status::internal, Message("loader.no_service", "there is no service {}", name));
}

}  // namespace sounding::programs
