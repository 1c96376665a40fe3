#include "service.hpp"
#include "support/shared_data.hpp"

#include <sstream>

using namespace sounding;
using namespace sounding::testing;

namespace {

/// Each source as "url title", with a star where it is cited.
std::vector<std::string> sources_of(const Attempt& attempt) {
  std::vector<std::string> lines;
  for (const Json& source : attempt.details["sources"]) {
    lines.push_back((source["cited"] == true ? "*" : "") + source["url"].get<std::string>() + " " +
                    source["title"].get<std::string>());
  }
  return lines;
}

const std::string usage_event =
    event(R"({"choices":[],"usage":{"prompt_tokens":3,"completion_tokens":4,"total_tokens":7}})");
const std::string done = event("[DONE]");

}  // namespace

TEST_CASE("recorded answers give their listed values, however the bytes are split",
          "[recordings]") {
  struct Recording {
    std::string file;
    std::size_t characters, bytes, thinking, cited, sources;
    std::string usage;
    std::string finish_reason = "stop";
    std::string result = "ok";
  };
  const auto recording = GENERATE(values<Recording>({
      {"deepseek-chat-reasoning.sse", 40, 43, 882, 0, 0, "6 212 198 0 218"},
      {"deepseek-chat-reasoning.json", 1, 1, 42, 0, 0, "97 17 15 0 114"},
      {"deepseek-chat-length-no-answer.sse", 0, 0, 2, 0, 0, "20 1 1 0 21", "length", "truncated"},
      {"qwen-compat-search-requested-no-sources.sse", 11, 11, 805, 0, 0, "76 224 216 0 300"},
      {"glm-chat-reasoning.sse", 1, 1, 2173, 0, 0, "13 564 561 0 577"},
      {"glm-chat-reasoning.json", 9, 9, 508, 0, 0, "20 125 116 0 145"},
      {"openai-chat-citations.json", 676, 676, 0, 2, 2, "13 197 0 0 210"},
      {"perplexity-sonar-citations.json", 758, 766, 0, 4, 6, "8 178 null null 186"},
      {"perplexity-sonar-citations.sse", 5, 5, 0, 0, 8, "8 5 null null 13"},
      {"ollama-chat-reasoning.sse", 9, 9, 1177, 0, 0, "17 289 null null 306"},
      {"llamacpp-chat-reasoning.sse", 10, 10, 451, 0, 0, "18 128 null 17 146"},
      {"gpustack-chat-no-done-marker.sse", 10, 10, 674, 0, 0, "15 171 160 0 186"},
      {"openrouter-comments-error-in-200.sse", 0, 0, 42, 0, 0, "43 10 11 0 53", "length",
       "invalid_input"},
      {"deepseek-responses-reasoning.sse", 1, 1, 43, 0, 0, "95 14 12 0 109", "completed"},
      {"deepseek-responses-old-web-search.json", 1365, 1371, 2343, 3, 3,
       "29386 1450 733 15872 30836", "completed"},
      {"openai-responses-web-search.json", 3042, 3092, 0, 7, 16, "19681 3773 3136 3712 23454",
       "completed"},
      {"openai-responses-web-search.sse", 212, 215, 0, 0, 0, "9463 582 512 8320 10045",
       "completed"},
      {"qwen-native-search.json", 376, 890, 0, 3, 5, "2707 266 null 0 2973"},
      {"qwen-native-search.sse", 149, 333, 0, 0, 5, "709 101 null 0 810"},
      {"qwen-native-multimodal-search-reasoning.json", 1771, 3794, 954, 0, 3,
       "619 1379 636 null 1998"},
      {"qwen-native-reasoning.sse", 61, 160, 14, 0, 0, "16 53 10 null 69"},
      {"gemini-grounding.json", 746, 752, 0, 8, 8, "568 305 1027 217 1900", "STOP"},
      {"gemini-grounding.sse", 926, 932, 0, 5, 5, "17 241 412 null 772", "STOP"},
      {"gemini-max-tokens-no-answer.json", 0, 0, 0, 0, 0, "15 null 2 null 17", "MAX_TOKENS",
       "truncated"},
      {"gemini-filtered.json", 0, 0, 0, 0, 0, "14 null null null 14", "SAFETY", "refused"},
      {"anthropic-web-search.json", 147, 147, 0, 2, 10, "11642 141 null 0 null", "end_turn"},
      {"anthropic-web-search-thinking.sse", 1335, 1346, 405, 4, 20, "22397 637 null 0 null",
       "end_turn"},
  }));
  const std::string body = shared_data("api/" + recording.file);
  INFO(recording.file);
  // The sizes are those of the text as it was sent, which is what a judge gets.
  const Attempt sent = service_for(recording.file, "model").answer({.chunks = {body}});
  const Attempt attempt = service_for(recording.file).answer_any_split(body);
  const auto sources = sources_of(attempt);
  const std::size_t cited =
      std::ranges::count_if(sources, [](const std::string& line) { return line[0] == '*'; });
  CHECK(attempt.result == recording.result);
  CHECK(code_points(sent.text) == recording.characters);
  CHECK(sent.text.size() == recording.bytes);
  CHECK(code_points(sent.details["thinking_process"]) == recording.thinking);
  CHECK(cited == recording.cited);
  CHECK(sources.size() == recording.sources);
  const bool searched =
      recording.sources > 0 || recording.file.find("web-search") != std::string::npos;
  CHECK((attempt.details["searched"] == true) == searched);
  CHECK(attempt.usage() == recording.usage);
  CHECK(attempt.details["finish_reason"] == recording.finish_reason);
  // DashScope's native replies do not name the model.
  CHECK((attempt.details["model"] == "m") == recording.file.starts_with("qwen-native"));
}

TEST_CASE("recordings give their searches, and the tokens that are billed but not counted",
          "[recordings]") {
  const auto [file, counts, queries] = GENERATE(table<std::string, std::string, std::size_t>({
      {"openai-responses-web-search.json", "1 null null", 1},
      {"openai-responses-web-search.sse", "1 null null", 1},
      {"qwen-native-search.sse", "1 null null", 0},
      {"qwen-native-multimodal-search-reasoning.json", "1 null null", 0},
      {"qwen-native-reasoning.sse", "null null null", 0},
      {"gemini-grounding.json", "3 null 1332", 3},
      {"gemini-grounding.sse", "1 119 653", 1},
      {"gemini-max-tokens-no-answer.json", "null null 2", 0},
      {"gemini-filtered.json", "null null 0", 0},
      {"anthropic-web-search.json", "1 null null", 1},
      {"anthropic-web-search-thinking.sse", "2 null null", 2},
  }));
  const std::string body = shared_data("api/" + file);
  INFO(file);
  Json details = service_for(file).answer({.chunks = {body}}).details;
  Json& usage = details["token_usage"];
  const auto count = [&usage](const char* name) { return dump(usage.value(name, Json())); };
  CHECK(count("searches") + ' ' + count("billed_input_tokens") + ' ' +
            count("billed_output_tokens") ==
        counts);
  CHECK(details["search_queries"].size() == queries);
}

TEST_CASE("a recording that is cut anywhere is the whole answer or a failure", "[recordings]") {
  const std::string file = GENERATE("openai-responses-web-search.sse", "qwen-native-search.sse",
                                    "gemini-grounding.sse", "anthropic-web-search-thinking.sse");
  const std::string body = shared_data("api/" + file);
  Service service = service_for(file, "model");
  const std::string whole = service.answer({.chunks = {body}}).text;
  std::mt19937 random(11);
  for (int round = 0; round < 100; ++round) {
    const Attempt attempt = service.answer({.chunks = {body.substr(0, random() % body.size())}});
    CHECK(whole.starts_with(attempt.text));
    CHECK((attempt.result == "transient" || (attempt.result == "ok" && attempt.text == whole)));
  }
}

TEST_CASE("a stream cut before its finish reason fails, and cut after it is whole") {
  const std::string answer = ": keep-alive\n\n" + delta(R"("reasoning_content":"想")") +
                             says("理想") + says("L9") + ends("stop");
  const std::string stream = answer + usage_event + done;
  const std::size_t finished_at = answer.rfind('}') + 1;
  const Status ending = GENERATE(Status::ok, Status::transient, Status::timeout, Status::cancelled);
  Service service;
  for (std::size_t size = 0; size <= stream.size(); ++size) {
    INFO(size);
    const Attempt attempt = service.answer({.chunks = {stream.substr(0, size)}, .ending = ending});
    if (size < finished_at) {
      CHECK(attempt.result == name_of(ending == Status::ok ? Status::transient : ending));
      CHECK(std::string("理想L9").starts_with(attempt.text));
    } else {
      CHECK(attempt.result == "ok");
      CHECK(attempt.text == "理想L9");
    }
  }
}

TEST_CASE("a whole body counts only whole, whichever form was asked for") {
  const std::string body =
      "\n\n"
      R"({"choices":[{"delta":{},"message":{"content":"好"},"finish_reason":"stop"}],)"
      R"("error":null})";
  Service service(Json{{"stream", GENERATE(true, false)}});
  for (std::size_t size = 0; size < body.size(); ++size) {
    CHECK(service.answer({.chunks = {body.substr(0, size)}}).result == "transient");
  }
  const Attempt attempt = service.answer_any_split(body);
  CHECK(attempt.result == "ok");
  CHECK(attempt.details["model"] == "m");
  CHECK(attempt.usage() == "unknown");
  CHECK(service.answer({.chunks = {body}, .ending = Status::transient}) == attempt);
  CHECK(service.answer_any_split("\xEF\xBB\xBF" + says("好") + ends("stop")) == attempt);
}

TEST_CASE("a failed attempt keeps its text and its usage") {
  const Attempt attempt = Service().answer_any_split(says("part") + usage_event + done);
  CHECK(attempt.result == "transient");
  CHECK(attempt.text == "part");
  CHECK(attempt.usage() == "3 4 null null 7");
}

TEST_CASE("how a reply ends decides what it is") {
  const std::string text = says("text");
  const auto [body, result] = GENERATE_COPY(table<std::string, std::string>({
      {text + ends("normal"), "ok"},
      {text + "event: ping\ndata: alive\n\n" + ends("STOP"), "ok"},
      {text + ends("null") + ends("") + done, "transient"},
      {text + ends("length"), "truncated"},
      {text + ends("length") + ends("stop"), "truncated"},
      {text + ends("model_context_window_exceeded"), "truncated"},
      {text + ends("content_filter"), "refused"},
      {text + ends("stop") + ends("sensitive"), "refused"},
      {delta(R"("refusal":"I cannot")") + ends("stop"), "refused"},
      {text + event(R"({"error":{"code":"data_inspection_failed"}})"), "refused"},
      {text + ends("network_error"), "transient"},
      {text + ends("insufficient_system_resource"), "transient"},
      {text + ends("tool_calls"), "invalid_input"},
      {text + ends("stop") + event(R"({"error":{"message":"lost"}})"), "transient"},
      {text + "event: error\ndata: lost\n\n" + ends("stop"), "transient"},
      {text + event(R"({"error":{"code":429}})"), "rate_limited"},
      {text + event(R"({"choices":[{"delta":{"cont)") + ends("stop"), "transient"},
      {says(" \n") + ends("stop"), "transient"},
      {delta(R"("reasoning":"only thinking")") + ends("stop"), "transient"},
      {says("<think>never closed") + ends("stop"), "transient"},
      {R"({"choices":[{"message":{"content":"no finish reason"}}]})", "transient"},
      {R"({"code":"rpm_rate_limit_exceeded","msg":"slow down"})", "rate_limited"},
      {R"({"error":"model is loading"})", "transient"},
      {"<html>Sign in</html>", "transient"},
      {"[]", "transient"},
  }));
  INFO(body);
  const Attempt attempt = Service().answer_any_split(body);
  CHECK(attempt.result == result);
  CHECK(attempt.message.empty() == (result == "ok"));
}

TEST_CASE("nothing is read after [DONE]") {
  Service service;
  const std::string late = event(R"({"error":{"message":"late"}})");
  CHECK(service.answer_any_split(says("a") + ends("stop") + done + late).result == "ok");
  // The timeout would be the failure if the transfer had gone on.
  CHECK(service.answer({.chunks = {says("a") + done}, .ending = Status::timeout}).result ==
        "transient");
}

TEST_CASE("a stream is read until its usage is final, and no further") {
  const std::string usage = R"("usage":{"prompt_tokens":3,"completion_tokens":1})";
  const std::string finish = R"("choices":[{"delta":{},"finish_reason":"stop")";
  const auto [events, reads_on] = GENERATE_COPY(table<std::string, bool>({
      {ends("stop"), true},
      {usage_event + ends("stop"), true},
      {event('{' + finish + ',' + usage + "}]}"), true},
      {usage_event + event('{' + finish + "}]," + usage + '}'), true},
      {event('{' + finish + "}]," + usage + '}'), false},
      {event('{' + usage + ',' + finish + "}]}"), false},
      {ends("stop") + usage_event, false},
      {usage_event + ends("stop") + usage_event, false},
  }));
  INFO(events);
  const std::string late = event(R"({"error":{"message":"late"}})");
  Service service;
  CHECK(service.answer({.chunks = {says("a") + events}, .much_later = late}).result ==
        (reads_on ? "transient" : "ok"));
  CHECK(service.answer({.chunks = {says("a") + events + late}}).result == "transient");
}

TEST_CASE("surrogates are joined across events, and a lone one or a bad byte costs only itself") {
  const auto escaped = [](const std::string& text) { return delta(R"("content":")" + text + '"'); };
  const auto [events, text] = GENERATE_COPY(table<std::string, std::string>({
      {escaped(R"(a\ud83d)") + escaped(R"(\uDE00b)"), "a😀b"},
      {escaped(R"(\ud83d\ude00\ud83d)") + escaped(R"(\ude00)"), "😀😀"},
      {escaped(R"(a\ud83d)") + escaped("b"), "a\uFFFDb"},
      {escaped("x\xFFy") + escaped("\x01z"), "x\uFFFDy\uFFFDz"},
      {escaped(R"(\ude00\ud83d\u0041)"), "\uFFFD\uFFFDA"},
      {escaped(R"(\\ud83d\"\ud83d)"), "\\ud83d\"\uFFFD"},
  }));
  INFO(events);
  const Attempt attempt = Service().answer_any_split(events + ends("stop"));
  CHECK(attempt.result == "ok");
  CHECK(attempt.text == text);

  const std::string others = R"("reasoning":"\ud83d","annotations":[{"url":"a","title":"\udc00"}])";
  const Attempt with = Service().answer_any_split(delta(others) + says("a") + ends("stop"));
  CHECK(with.details["thinking_process"] == "\uFFFD");
  CHECK(sources_of(with) == std::vector<std::string>{"*a \uFFFD"});
}

TEST_CASE("the raw reply is kept on request, as UTF-8 and without the key") {
  const std::string rest = says("好") + ends("stop");
  CHECK(!Service().answer_any_split(rest).details.contains("raw_reply"));
  Service service(Json{{"keep_raw", true}, {"api_key_env", "KEY"}});
  service.host.secrets["api_key_env"] = "bce-v3/0123456789abcdef";
  const std::string comment = ": \xFF bce-v3\\u002F0123456789abcdef\n";
  CHECK(service.answer_any_split(comment + rest).details["raw_reply"] == ": \uFFFD ***\n" + rest);
}

TEST_CASE("thinking is kept apart from the answer") {
  const auto [events, text, thinking] = GENERATE(table<std::string, std::string, std::string>({
      {delta(R"("reasoning":"a","reasoning_content":"a")") + says("b"), "b", "a"},
      {delta(R"("reasoning_content":"","reasoning":"a")") + says("b"), "b", "a"},
      {says("\n<thi") + says("nk>a</th") + says("ink>\n\nb"), "b", "a"},
      {says("a\n</think>\n\nb"), "b", "a"},
      {says("Use\n<think>\n</think>"), "Use\n<think>\n</think>", ""},
      {delta(R"("content":[{"type":"thinking","text":"a"},{"type":"text","text":"b"}])"), "b", ""},
      {event(R"({"choices":[{"delta":{"content":"b"},"message":{"content":"b"}}]})"), "b", ""},
      {says("b") + event(R"({"choices":[{"index":1,"delta":{"content":"c"}}]})"), "b", ""},
  }));
  const Attempt attempt = Service().answer_any_split(events + ends("stop"));
  CHECK(attempt.text == text);
  CHECK(attempt.details["thinking_process"] == thinking);
}

TEST_CASE("usage is the last report, and one inside a choice yields to the overall one") {
  const std::string inner =
      event(R"({"choices":[{"usage":{"prompt_tokens":1,"cached_tokens":0,"total_tokens":-1}}]})");
  const std::string answer = says("a") + ends("stop");
  Service service;
  CHECK(service.answer_any_split(answer + inner).usage() == "1 null null 0 null");
  CHECK(service
            .answer_any_split(answer + usage_event + usage_event + inner + event(R"({"usage":{}})"))
            .usage() == "3 4 null null 7");
}

TEST_CASE("cited sources are told from those only retrieved") {
  const std::string pages = R"([{"url":"a","title":"A"},{"url":"b","title":"B"}])";
  const std::string numbered =
      R"([{"index":7,"url":"a","name":"A"},{"index":1,"url":"b","name":"B"}])";
  const std::string events = GENERATE_COPY(
      event(R"({"search_results":)" + pages + "}") + says("x^[2][9]^ [1st] [[]") +
          event(R"({"search_results":)" + pages + "}") + event(R"({"search_results":[]})"),
      event(R"({"citations":["a","b"],"search_results":)" + pages + "}") + says("[") + says("2]"),
      event(R"({"references":)" + pages + "}") + says("x[3, 2]"),
      event(R"({"search_info":{"search_results":)" + numbered + "}}") + says("x[^1]"),
      delta(R"("content":"x[1]","search_results":)" + numbered),
      event(R"({"web_search":[{"link":""},{"link":"a","title":"A"},{"link":"b","title":"B"}]})") +
          says("x[ref_1][ref_3]"),
      event(R"({"search_results":[{"url":"a","title":"A"},{"url":"b","title":"B"},{"url":"b"}]})") +
          says("x[3]"),
      says("x[1]") +
          delta(R"("server_tool_calls":[{"calls":[{"sources":[{"url":"a","title":"A"}]},)"
                R"({"page":{"url":"b","title":"b"}}]}],)"
                R"("annotations":[{"url_citation":{"url":"b","title":"B"}}])"));
  INFO(events);
  const Attempt attempt = Service().answer_any_split(events + ends("stop"));
  CHECK(sources_of(attempt) == std::vector<std::string>{"a A", "*b B"});
  CHECK(attempt.details["searched"] == true);
}

TEST_CASE("whether a search ran is unknown unless the reply says") {
  const auto searched = [](const std::string& usage) {
    const std::string body = says("a") + ends("stop") + event(R"({"usage":)" + usage + "}");
    return Service().answer({.chunks = {body}}).details["searched"];
  };
  CHECK(searched("{}").is_null());
  CHECK(searched(R"({"server_tool_use":{"tool_search":2}})") == true);
  CHECK(searched(R"({"tool_usage":{"web_search_call":0}})") == false);
}

TEST_CASE("a search that was asked for and left no sign did not run") {
  const auto searched = [](const Json& more, const std::string& body) {
    Json params = {{"search_body", {{"enable_search", true}}}};
    params.update(more);
    const Json details = Service(params).answer({.chunks = {body}}).details;
    CHECK(details["search_requested"] == more.value("search", true));
    return details["searched"];
  };
  const std::string whole = says("a") + ends("stop");
  const std::string failed_call = delta(R"("server_tool_calls":[{"calls":[{"status":"failed"}]}])");
  CHECK(searched(Json::object(), whole) == false);
  CHECK(searched(Json::object(), failed_call + whole) == false);
  CHECK(searched(Json::object(), says("a")).is_null());
  CHECK(searched({{"search", false}}, whole).is_null());
  CHECK(searched({{"search_is_reported", false}}, whole).is_null());
}
