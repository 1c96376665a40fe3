#include "settings.hpp"

#include "text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

namespace sounding::chat_api {
namespace {

const std::map<std::string, const Protocol*>& protocols() {
  static const std::map<std::string, const Protocol*> by_name{{"chat", &chat_protocol()}};
  return by_name;
}

// No message repeats the address or a header's value: a mistaken one may hold a key.
constexpr const char* use_key_variable =
    "Parameters are stored with the run, so put the key in a variable and name it in api_key_env";

std::string url_of(std::string_view base_url, const std::string& path) {
  const auto refuse = [](const std::string& why) { return bad_param("/base_url", why); };
  const auto address = Address::parse(base_url);
  if (!address) throw refuse("base_url must be an address such as https://api.example.com/v1");
  if (address->has_login) {
    throw refuse(std::string("base_url may not hold a name or a password. ") + use_key_variable);
  }
  if (address->rest.find_first_of("?#") != std::string_view::npos) {
    throw refuse(std::string("base_url may not have a ? or # part. ") + use_key_variable);
  }
  const std::string_view base = address->rest.substr(0, address->rest.find_last_not_of('/') + 1);
  if (base.ends_with(path)) throw refuse("base_url must end before " + path);
  return address->origin + std::string(base) + path;
}

void check_header(const std::string& name, const std::string& value) {
  const auto fits_name = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '-' || byte == '_' || byte == '.';
  };
  if (name.empty() || !std::ranges::all_of(name, fits_name)) {
    throw bad_param("/headers", "a header's name may have only letters, digits, -, _ and .");
  }
  const auto refuse = [&name](const std::string& why) {
    return bad_param("/headers/" + name, "the header " + name + " " + why);
  };
  const std::string lower = ascii_lower(name);
  constexpr std::array credential_words{"auth",   "key",   "token",      "secret",
                                        "cookie", "passw", "credential", "signature"};
  const auto in_name = [&lower](const char* word) { return lower.find(word) != std::string::npos; };
  if (std::ranges::any_of(credential_words, in_name) || ascii_lower(value).starts_with("bearer ")) {
    throw refuse(std::string("carries a credential. ") + use_key_variable);
  }
  if (lower == "content-length" || lower == "content-type" || lower == "transfer-encoding") {
    throw refuse("describes the body, and cannot be changed");
  }
  if (std::ranges::any_of(value, [](unsigned char byte) { return std::iscntrl(byte) != 0; })) {
    throw refuse("must be one line of text");
  }
}

std::vector<Header> headers_of(const Settings& settings) {
  std::vector<Header> headers{{"Content-Type", "application/json"}};
  for (const auto& [name, value] : settings.headers) {
    check_header(name, value);
    headers.emplace_back(name, value);
  }
  return headers;
}

/// Stands where the question goes, as it is given to the protocol and as JSON spells it.
constexpr std::string_view placeholder = "\x01question\x01";
constexpr std::string_view placeholder_json = R"("\u0001question\u0001")";

void merge_into(Json& body, const std::optional<Json>& fields, std::string_view param) {
  if (!fields) return;
  const std::string name(param);
  if (fields->contains("stream")) {
    throw bad_param("/" + name + "/stream", "set stream beside " + name + ", not inside it");
  }
  body.merge_patch(*fields);
  if (dump(body).find(placeholder_json) == std::string::npos) {
    throw bad_param("/" + name, name + " replaces the question; for instructions, use system");
  }
}

}  // namespace

void Settings::declare(Fields& field) {
  std::vector<std::string> protocol_names;
  for (const auto& entry : protocols()) protocol_names.push_back(entry.first);

  field("protocol", protocol, "The service's wire format.").one_of(protocol_names);
  field("base_url", base_url, "The address, up to the protocol's own path.").required();
  field("model", model, "The model to ask.").required();
  field("api_key_env", api_key_env, "The variable with the key. Without it, no key is sent.")
      .secret_variable("base_url");
  field("stream", stream, "Ask for the answer as a stream of events.");
  field("system", system, "A system prompt, sent before each question.");
  field("max_output_tokens", max_output_tokens, "The limit for thinking and answer together.")
      .at_least(1);
  field("body", body, "More request fields, merged in at any depth. null removes a field.")
      .with("type", "object");
  field("quick", quick, "Request fields for quick mode, merged after body.").with("type", "object");
  field("deep", deep, "Request fields for deep mode. Without them, there is no deep mode.")
      .with("type", "object");
  field("headers", headers, "More request headers. They may not carry a credential.");
  field("idle_timeout_s", idle_timeout_s, "The longest silence in a stream. 0 allows any.")
      .at_least(0);
  field("max_reply_bytes", max_reply_bytes, "A longer reply is a failure.").at_least(1);
}

const Protocol& protocol_of(const Settings& settings) {
  const auto found = protocols().find(settings.protocol);
  if (found == protocols().end()) throw bad_param("/protocol", "there is no such protocol");
  return *found->second;
}

RequestTemplate::RequestTemplate(const Settings& settings, std::string_view mode,
                                 const std::optional<Json>& mode_fields) {
  if (is_blank(settings.model)) throw bad_param("/model", "model may not be empty");
  const Protocol& protocol = protocol_of(settings);
  const Prompt prompt{.model = settings.model,
                      .system = settings.system,
                      .question = placeholder,
                      .max_output_tokens = settings.max_output_tokens,
                      .stream = settings.stream};
  request_.method = "POST";
  request_.url = url_of(settings.base_url, protocol.path(prompt));
  request_.headers = headers_of(settings);
  // A reply that is not streamed is silent until it is whole.
  request_.idle_timeout_s = settings.stream ? settings.idle_timeout_s : 0;
  request_.max_body_bytes = static_cast<std::uint64_t>(settings.max_reply_bytes);

  Json body = Json::parse(protocol.body(prompt).text);
  merge_into(body, settings.body, "body");
  merge_into(body, mode_fields, mode);
  const std::string text = dump(body);
  const std::size_t question_at = text.find(placeholder_json);
  before_question_ = text.substr(0, question_at);
  after_question_ = text.substr(question_at + placeholder_json.size());
  model_ = body["model"].is_string() ? body["model"].get<std::string>() : settings.model;
}

http::Request RequestTemplate::request_for(std::string_view question) const {
  http::Request request = request_;
  request.body = before_question_ + JsonWriter().value(question).text() + after_question_;
  return request;
}

}  // namespace sounding::chat_api
