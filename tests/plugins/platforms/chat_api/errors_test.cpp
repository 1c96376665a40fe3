#include "service.hpp"
#include "support/shared_data.hpp"

#include <random>

using namespace sounding;
using namespace sounding::testing;

TEST_CASE("recorded errors are classified and quoted", "[recordings]") {
  const auto [file, code, result, words] =
      GENERATE(table<std::string, int, std::string, std::string>({
          {"deepseek-error-401.json", 401, "login_needed", "Authentication Fails"},
          {"deepseek-error-400-context.json", 400, "invalid_input", "maximum context length"},
          {"qwen-compat-error-401.json", 401, "login_needed", "(invalid_api_key)"},
          {"qwen-compat-error-404-model.json", 404, "blocked", "(model_not_found)"},
          {"openai-error-quota.json", 429, "out_of_credit", "(insufficient_quota)"},
          {"openai-error-400-search-unsupported.json", 400, "invalid_input", "(invalid_request_e"},
          {"perplexity-error-401.json", 401, "login_needed", "Invalid API key"},
          {"llamacpp-error-400-context.json", 400, "invalid_input", "available context size"},
          {"qwen-native-error-in-200.sse", 200, "invalid_input", "HTTP 400 (InvalidParameter)"},
          {"qwen-native-error-401.json", 401, "login_needed", "(InvalidApiKey)"},
          {"anthropic-error-400.json", 400, "invalid_input", "(invalid_request_error)"},
          {"openai-responses-quota-error-in-stream.jsonl", 200, "out_of_credit", "(insufficient_q"},
      }));
  std::string body = shared_data("api/" + file);
  if (file.ends_with(".jsonl")) {
    std::istringstream lines(std::exchange(body, {}));
    for (std::string line; std::getline(lines, line);) body += event(line);
  }
  const Attempt attempt = service_for(file).answer_any_split(body, code);
  CHECK(attempt.result == result);
  CHECK_THAT(attempt.message, mentions(words));
  CHECK(attempt.text.empty());
  CHECK(attempt.usage() == "unknown");
}

TEST_CASE("errors are classified by their code first, then by their status") {
  const auto [code, error, result] = GENERATE(table<int, std::string, std::string>({
      {400, "{}", "invalid_input"},
      {401, "{}", "login_needed"},
      {402, "{}", "out_of_credit"},
      {403, "{}", "login_needed"},
      {404, "{}", "blocked"},
      {408, "{}", "transient"},
      {422, "{}", "invalid_input"},
      {429, R"({"type":"rate_limit_reached_error"})", "rate_limited"},
      {500, R"({"type":"invalid_request_error"})", "transient"},
      {529, "{}", "transient"},
      {429, R"({"type":"exceeded_current_quota_error"})", "out_of_credit"},
      {429, R"({"code":1113})", "out_of_credit"},
      {429, R"({"type":"1113"})", "out_of_credit"},
      {403, R"({"code":"AccountOverdueError"})", "out_of_credit"},
      {400, R"({"code":"Arrearage"})", "out_of_credit"},
      {400, R"({"message":"Content Exists Risk"})", "refused"},
      {400, R"({"type":"content_filter"})", "refused"},
      {400, R"({"code":"InputTextSensitiveContentDetected"})", "refused"},
      {451, R"({"code":"451001"})", "refused"},
  }));
  INFO(code << ' ' << error);
  const std::string body = R"({"error":)" + error + "}";
  Service service;
  CHECK(service.answer_any_split(body, code).result == result);
  CHECK(service.answer_any_split(event(body), code).result == result);
  CHECK(service.answer({.code = code, .chunks = {body}, .ending = Status::timeout}).result ==
        result);
}

TEST_CASE("the wait comes from Retry-After in any of its forms") {
  const auto wait = [](const std::string& header, int code = 429) {
    return Service().answer({.code = code, .headers = header + "\r\n"}).retry_after_s.value_or(-1);
  };
  CHECK(wait("Retry-After: 7") == 7);
  CHECK(wait("retry-after: 1.5", 503) == 1.5);
  CHECK(wait("Retry-After: 1\r\nretry-after-ms: 250") == 0.25);
  CHECK(wait("Retry-After: Thu, 01 Jan 2026 00:01:30 GMT") == 90);
  CHECK(wait("Retry-After: Wed, 31 Dec 2025 00:00:00 GMT") == 0);
  for (const std::string value : {"", "soon", "-3", "nan", "inf", "5 days"}) {
    CHECK(wait("Retry-After: " + value) == -1);
  }
}

TEST_CASE("messages say what to do, and repeat no secret") {
  Service service(Json{{"api_key_env", "MY_KEY"}});
  const std::string key = service.host.secrets["api_key_env"] = "sk-" + std::string(300, 'z');
  CHECK(service.answer({.code = 401, .chunks = {"Bad key " + key}}).message ==
        "Check the key in MY_KEY. HTTP 401: Bad key ***");
  CHECK_THAT(Service().answer({.code = 401}).message, mentions("No key was sent"));

  const std::string location = "https://me:hush@other.example:8443/v2?token=hush";
  const Attempt moved =
      service.answer({.code = 307, .headers = "Location: " + location, .chunks = {location}});
  CHECK(moved.result == "blocked");
  CHECK_THAT(moved.message, mentions("https://other.example:8443,") && mentions("base_url"));
  CHECK_THAT(moved.message, !mentions("hush"));

  const std::string page = "<html>\n<head><TITLE>504 Gateway\n  Time-out</TITLE></head>";
  CHECK(service.answer_any_split(page, 504).message == "HTTP 504: 504 Gateway Time-out");
}

TEST_CASE("cutting a long error leaves no part of a key, however that is escaped") {
  Service service(Json{{"api_key_env", "MY_KEY"}});
  service.host.secrets["api_key_env"] = "bce-v3/QQQQQQ+QQQQQQQQ/QQQQQQQQ";
  const std::string echo =
      GENERATE(R"(bce-v3\/QQQQQQ+QQQQQQQQ\/QQQQQQQQ)", R"(bce-v3\\\/QQQQQQ\u002bQQQQQQQQ/QQQQQQQQ)",
               "bce-v3%2FQQQQQQ%2BQQQQQQQQ%2FQQQQQQQQ", R"(bce-v3\/QQQQ)");
  for (std::size_t padding = 190; padding < 245; ++padding) {
    const std::string body = R"({"seen":")" + std::string(padding, '.') + echo + R"("})";
    CHECK_THAT(service.answer({.code = 400, .chunks = {body}}).message,
               mentions("seen") && !mentions("Q") && !mentions("bce"));
  }
}

TEST_CASE("any bytes give a short message of one line, and never an answer") {
  const std::vector<std::string> pieces{"\n", "\r",    "\xFF", "\xE4\xB8", "错误",    "😀",
                                        "<",  "data:", "\x1B", "{",        "<title>", {'\0'}};
  std::mt19937 random(7);
  Service service;
  for (int round = 0; round < 300; ++round) {
    std::string body;
    for (auto left = random() % 1000; left > 0; --left) body += pieces[random() % pieces.size()];
    const Attempt attempt = service.answer({.code = round % 2 == 0 ? 200 : 502, .chunks = {body}});
    CHECK(attempt.result == "transient");
    CHECK(code_points(attempt.message) < 300);
    CHECK(attempt.message.find_first_of("\n\r\x1B\xFF") == std::string::npos);
  }
}
