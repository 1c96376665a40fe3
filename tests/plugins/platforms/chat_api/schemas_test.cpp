#include "formats/schema.hpp"
#include "service.hpp"

using namespace sounding;
using namespace sounding::testing;

namespace {

const Json schema_params = Json::parse(R"({
  "json_body": {"format": {"type": "object"}},
  "schema_body": {"format": {"type": "schema", "schema": "<schema>"}}})");
const Json small_schema =
    Json::parse(R"({"type": "object", "properties": {"b": {"const": null}}})");
const Reply verdict{.chunks = {says("{}") + ends("stop")}};

/// The `format` of each request that one question with a schema leads to.
std::string formats_sent(Service& service, const std::vector<Reply>& replies,
                         const Json& schema = small_schema) {
  service.host.requests.clear();
  service.host.replies.assign(replies.begin(), replies.end());
  const Outcome outcome = service.host.ask("q", {{"json", true}, {"schema", schema}});
  std::string formats;
  for (const http::Request& request : service.host.requests) {
    formats += Json::parse(request.body).at("format").at("type").get<std::string>() + ' ';
  }
  return formats + std::string(outcome.failure ? name_of(outcome.failure->status) : "ok");
}

Reply error_reply(int code, const std::string& message) {
  return {.code = code, .chunks = {dump({{"error", {{"message", message}}}})}};
}

}  // namespace

TEST_CASE("a schema is sent in order, without the keywords that the service refuses") {
  Json params = schema_params;
  params["schema_omits"] = {"maxItems", "minimum"};
  Service service(params);
  formats_sent(service, {verdict}, Json::parse(R"({"properties": {
    "z": {"type": "array", "maxItems": 3, "items": {"anyOf": [{"minimum": 1}, {"const": null}]}},
    "minimum": {"type": ["string", "null"], "enum": ["a", null, "b"]},
    "a": {"type": ["string", "null"]}}})"));
  CHECK(Json::parse(service.host.requests.at(0).body)["format"]["schema"] ==
        Json::parse(R"({"properties": {
    "z": {"type": "array", "items": {"anyOf": [{}, {"const": null}]}},
    "minimum": {"anyOf": [{"type": "string", "enum": ["a", "b"]}, {"type": "null"}]},
    "a": {"type": ["string", "null"]}}})"));
}

TEST_CASE("each preset asks for JSON, and for a schema, in its service's own form") {
  const Json named = {{"name", "reply"}, {"strict", true}, {"schema", small_schema}};
  const Json chat = {{"type", "json_schema"}, {"json_schema", named}};
  Json responses = {{"type", "json_schema"}};
  responses.update(named);
  const Json object = {{"type", "json_object"}};
  const Json none;
  const auto [preset, place, with_schema,
              without] = GENERATE_COPY(table<std::string, std::string, Json, Json>({
      {"deepseek-api", "/response_format", object, object},
      {"glm-api", "/response_format", none, none},
      {"ernie-api", "/response_format", chat, none},
      {"perplexity-api", "/response_format", chat, none},
      {"judge-env", "/response_format", chat, none},
      {"controller-env", "/response_format", chat, none},
      {"ollama", "/response_format", chat, object},
      {"llamacpp", "/response_format/json_schema/schema", small_schema, {{"type", "object"}}},
      {"qianwen-api", "/parameters/response_format", chat, object},
      {"kimi-api", "/text/format", responses, none},
      {"doubao-api", "/text/format", responses, none},
      {"yuanbao-api", "/text/format", responses, none},
      {"openai-api", "/text/format", responses, none},
      {"claude-api", "/output_config/format/schema", small_schema, none},
      {"gemini-api", "/generationConfig/responseJsonSchema", small_schema, none},
      {"gemini-api", "/generationConfig/responseMimeType", "application/json", "application/json"},
  }));
  INFO(preset);
  const Node file = load_yaml(PluginHost::folder() / "presets" / (preset + ".yaml"));
  Json params = conform(*file.find("params"), Service().host.manifest()["params"], preset);
  params.erase("base_url");
  params.erase("api_key_env");
  Service service(params, {{"role", "model"}});
  const auto sent = [&service, pointer = Json::json_pointer(place)](const Json& options) {
    service.host.replies.emplace_back();
    service.host.ask("q", options);
    return Json::parse(service.host.requests.back().body).value(pointer, Json());
  };
  CHECK(sent({{"json", true}, {"schema", small_schema}}) == with_schema);
  CHECK(sent({{"json", true}}) == without);
}

TEST_CASE("a service with no schema_body gets its json_body") {
  Service service(Json{{"json_body", schema_params["json_body"]}});
  CHECK(formats_sent(service, {verdict}) == "object ok");
  CHECK_THROWS_WITH(Service(Json{{"schema_body", {{"format", "schema"}}}}), mentions("<schema>"));
}

TEST_CASE("a schema that is refused is left out from then on") {
  const int code = GENERATE(400, 404, 422, 500, 200);
  Service service(schema_params);
  CHECK(formats_sent(service, {error_reply(code, "Unknown response_format"), verdict}) ==
        "schema object ok");
  CHECK(formats_sent(service, {verdict}) == "object ok");
  CHECK(formats_sent(service, {verdict}, {{"type", "object"}}) == "schema ok");
}

TEST_CASE("an error that is not the schema's does not turn it off") {
  Service service(schema_params);
  const Reply too_long = error_reply(400, "Too long");
  CHECK(formats_sent(service, {too_long, too_long}) == "schema object invalid_input");
  CHECK(formats_sent(service, {error_reply(500, "Oops"), verdict}) == "schema object ok");
  CHECK(formats_sent(service, {error_reply(429, "Slow down")}) == "schema rate_limited");
  CHECK(formats_sent(service, {error_reply(504, "Timeout")}) == "schema transient");
  const Reply billed{.chunks = {says("{") + event(R"({"error":{"message":"Bad format"}})")}};
  CHECK(formats_sent(service, {billed}) == "schema transient");
  CHECK(formats_sent(service, {verdict}) == "schema ok");
}
