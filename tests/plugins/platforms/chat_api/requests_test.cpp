#include "service.hpp"

using namespace sounding;
using namespace sounding::testing;

namespace {

using Headers = std::vector<std::pair<std::string, std::string>>;

http::Request sent(Service& service, const std::string& question, const std::string& mode) {
  service.answer({.chunks = {says("a") + ends("stop")}}, question, mode);
  return service.host.requests.back();
}

}  // namespace

TEST_CASE("the plain request is a stream with usage, and has no key") {
  Service service;
  service.host.secrets["api_key_env"] = "not asked for";
  const http::Request request = sent(service, "哪款车好？", "quick");
  CHECK(request.method == "POST");
  CHECK(request.url == "http://127.0.0.1:9/v1/chat/completions");
  CHECK(request.headers == Headers{{"Content-Type", "application/json"}});
  CHECK(request.body == R"({"model":"m","messages":[{"role":"user","content":"哪款车好？"}],)"
                        R"("stream":true,"stream_options":{"include_usage":true}})");
  CHECK(request.idle_timeout_s == 120);
  CHECK(service.traits["modes"] == Json::array({"quick"}));
  CHECK(service.traits["model"] == "m");

  CHECK(service.host.ask("q", {{"mode", "deep"}}).failure.value().status == Status::blocked);
  CHECK(service.host.requests.size() == 1);
}

TEST_CASE("every parameter reaches the request") {
  Service service(Json::parse(R"({
    "base_url": "HTTP://[::1]:9/v1//", "api_key_env": "KEY", "stream": false, "system": "Be brief",
    "max_output_tokens": 50, "headers": {"X-Title": "Sounding"}, "max_reply_bytes": 1000})"));
  service.host.secrets["api_key_env"] = "sk-1";
  const std::string question = "\"}], \"model\": \"x\\\n\x01question\x01";
  const http::Request request = sent(service, question, "quick");
  CHECK(request.url == "http://[::1]:9/v1/chat/completions");
  CHECK(request.headers == Headers{{"Content-Type", "application/json"},
                                   {"X-Title", "Sounding"},
                                   {"Authorization", "Bearer sk-1"}});
  CHECK(Json::parse(request.body) == Json{{"model", "m"},
                                          {"messages",
                                           {{{"role", "system"}, {"content", "Be brief"}},
                                            {{"role", "user"}, {"content", question}}}},
                                          {"stream", false},
                                          {"max_tokens", 50}});
  CHECK(request.idle_timeout_s == 0);
  CHECK(request.max_body_bytes == 1000);
  CHECK(service.host.manifest()["params"]["properties"]["api_key_env"]["x-sent-to"] == "base_url");
}

TEST_CASE("a mode's fields are merged over the body's") {
  Service service(Json::parse(R"({
    "body": {"thinking": {"budget": 9, "type": "auto"}, "stream_options": null},
    "quick": {"thinking": {"type": "disabled"}},
    "deep": {"thinking": {"type": "enabled"}, "model": "big"}})"));
  const std::string common = R"("messages":[{"role":"user","content":"q"}],"stream":true,)";
  CHECK(sent(service, "q", "quick").body ==
        R"({"model":"m",)" + common + R"("thinking":{"budget":9,"type":"disabled"}})");
  CHECK(sent(service, "q", "deep").body ==
        R"({"model":"big",)" + common + R"("thinking":{"budget":9,"type":"enabled"}})");
  CHECK(service.traits["modes"] == Json::array({"quick", "deep"}));
  CHECK(Service(Json::parse(R"({"deep": {}})")).traits["modes"].size() == 2);
}

TEST_CASE("a mistake is refused by its place, without repeating a secret") {
  const auto [params, pointer] = GENERATE(table<std::string, std::string>({
      {R"({"base_url": "api.example/hush"})", "/base_url"},
      {R"({"base_url": "ftp://api.example"})", "/base_url"},
      {R"({"base_url": "https:///v1"})", "/base_url"},
      {R"({"base_url": "https://api.example/v1 hush"})", "/base_url"},
      {R"({"base_url": "https://me:hush@api.example"})", "/base_url"},
      {R"({"base_url": "https://me:hush/hush@api.example"})", "/base_url"},
      {R"({"base_url": "https://api.example/v1?key=hush"})", "/base_url"},
      {R"({"base_url": "https://api.example/v1/chat/completions/"})", "/base_url"},
      {R"({"model": " "})", "/model"},
      {R"({"protocol": "smoke"})", "/protocol"},
      {R"({"headers": {"authorization": "hush"}})", "/headers/authorization"},
      {R"({"headers": {"X-Api-Key": "hush"}})", "/headers/X-Api-Key"},
      {R"({"headers": {"Cookie": "hush"}})", "/headers/Cookie"},
      {R"({"headers": {"X-Pass": "Bearer hush"}})", "/headers/X-Pass"},
      {R"({"headers": {"X-Note": "a\r\nb: hush"}})", "/headers/X-Note"},
      {R"({"headers": {"Content-Length": "1"}})", "/headers/Content-Length"},
      {R"({"headers": {"Authorization: hush": ""}})", "/headers"},
      {R"({"body": {"messages": []}})", "/body"},
      {R"({"deep": {"stream": false}})", "/deep/stream"},
  }));
  INFO(params);
  try {
    const Service service(Json::parse(params));
    FAIL("it was accepted");
  } catch (const Failure& failure) {
    CHECK(failure.param == pointer);
    CHECK_THAT(failure.what(), !mentions("hush"));
  }
}
