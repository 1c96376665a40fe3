#include "errors.hpp"
#include "reply.hpp"
#include "settings.hpp"

#include <sounding/http.hpp>
#include <sounding/plugin.hpp>

#include <optional>
#include <string>

namespace sounding::chat_api {
namespace {

class ChatApi {
 public:
  using Params = Settings;

  static About about() {
    return {.name = "chat_api",
            .version = SOUNDING_VERSION,
            .summary = "Asks an assistant or a local model through its HTTP API."};
  }

  explicit ChatApi(const Settings& settings)
      : protocol_(protocol_of(settings)),
        key_variable_(settings.api_key_env),
        quick_(settings, "quick", settings.quick) {
    if (settings.deep) deep_.emplace(settings, "deep", settings.deep);
  }

  Json traits() const {
    Json modes = Json::array({"quick"});
    if (deep_) modes.push_back("deep");
    return {{"modes", modes}, {"model", quick_.model()}};
  }

  Task<Answer> ask(Call call, const Question& question) {
    if (question.deep && !deep_) {
      throw Failure(Status::blocked, "There is no deep mode; give its request fields in deep");
    }
    const RequestTemplate& mode = question.deep ? *deep_ : quick_;
    http::Request request = mode.request_for(question.text);
    if (!key_variable_.empty()) request.headers.push_back(protocol_.key_header(key(call)));

    Reply reply(protocol_, parser_);
    http::Response head;  // Kept as it arrives, since a transfer that breaks returns none.
    const http::Reader read = [&](const http::Response& response, std::string_view bytes) {
      if (head.code == 0) head = response;
      return reply.feed(bytes);
    };
    std::optional<Failure> broken;
    try {
      head = co_await http::stream(call, request, read);
    } catch (const Failure& failure) {
      broken = failure;
    }

    Reply::Outcome outcome = reply.finish(head.code, broken);
    if (outcome.answer.model.empty()) outcome.answer.model = mode.model();
    if (outcome.error) apply_error(*outcome.error, head, call, outcome.answer);
    co_return std::move(outcome.answer);
  }

 private:
  std::string_view key(Call call) const {
    return key_variable_.empty() ? std::string_view() : call.secret("api_key_env");
  }

  void apply_error(const ServiceError& error, const http::Response& head, Call call,
                   Answer& answer) const {
    const Meaning meaning = meaning_of(error, common_error_rules());
    if (meaning == Meaning::refused) {
      answer.ending = Answer::Ending::refused;
      answer.reason = "The service refused the content. " + describe(error, key(call));
      answer.failure.reset();
      return;
    }
    answer.failure = failure_of(error, meaning,
                                {.key_variable = key_variable_,
                                 .key = key(call),
                                 .location = head.header("Location").value_or(""),
                                 .retry_after = head.header("Retry-After").value_or(""),
                                 .retry_after_ms = head.header("Retry-After-Ms").value_or(""),
                                 .now = call.now()});
  }

  const Protocol& protocol_;
  std::string key_variable_;
  RequestTemplate quick_;
  std::optional<RequestTemplate> deep_;
  Parser parser_;
};

}  // namespace
}  // namespace sounding::chat_api

SOUNDING_PLUGIN(sounding::chat_api::ChatApi)
