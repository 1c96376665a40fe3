#include "service.hpp"
#include "support/shared_data.hpp"

using namespace sounding;
using namespace sounding::testing;

namespace {

/// The text with each source's title, or else its address, in braces where it is cited.
std::string with_citations(const Attempt& attempt) {
  std::string shown;
  std::size_t letter = 0;
  for (const char byte : attempt.text + '\0') {
    if ((byte & 0xC0) != 0x80) {
      for (const Json& source : attempt.details["sources"]) {
        if (std::ranges::count(source.value("positions", Json::array()), Json(letter)) == 0)
          continue;
        shown += '{' + source[source["title"] == "" ? "url" : "title"].get<std::string>() + '}';
      }
      ++letter;
    }
    if (byte != '\0') shown += byte;
  }
  return shown;
}

std::string read_as(const char* protocol, const std::string& reply) {
  const Attempt attempt = Service(Json{{"protocol", protocol}}).answer_any_split(reply);
  CHECK(attempt.result == "ok");
  return with_citations(attempt);
}

std::string events_of(const std::vector<Json>& events) {
  std::string stream;
  for (const Json& each : events) stream += event(dump(each));
  return stream;
}

/// Passages of letters of every width, each of which cites a page of its own.
struct Passages {
  explicit Passages(std::mt19937& random) {
    const std::vector<std::string> letters{"a", "é", "好", "😀"};
    for (auto left = random() % 4 + 1; left > 0; --left) {
      std::string& part = parts.emplace_back();
      for (auto size = random() % 5 + 1; size > 0; --size) part += letters[random() % 4];
      expected += part + '{' + std::to_string(parts.size() - 1) + '}';
    }
  }

  std::vector<std::string> parts;
  std::string expected;
};

Json note_of(std::size_t page, std::size_t end) {
  return {{"url", std::to_string(page)}, {"end_index", end}};
}

}  // namespace

TEST_CASE("Chat and Responses count code points, of the content and of each part") {
  std::mt19937 random(3);
  for (int round = 0; round < 20; ++round) {
    const Passages passages(random);
    std::string content = round % 2 == 0 ? "" : "<think>想😀</think>\n";
    Json notes = Json::array();
    Json output = Json::array();
    std::vector<Json> deltas;
    for (std::size_t page = 0; const std::string& part : passages.parts) {
      notes.push_back(note_of(page, code_points(content += part)));
      const Json note = note_of(page, code_points(part));
      const Json text = {{"text", part}, {"annotations", Json::array({note})}};
      output.push_back({{"type", "message"}, {"content", Json::array({text})}});
      deltas.push_back(
          {{"type", "response.output_text.delta"}, {"output_index", page}, {"delta", part}});
      deltas.push_back({{"type", "response.output_text.annotation.added"},
                        {"output_index", page++},
                        {"annotation", note}});
    }
    CHECK(read_as("chat", delta(R"("annotations":)" + dump(notes)) + says(content) +
                              ends("stop")) == passages.expected);
    const Json result = {{"status", "completed"}, {"output", output}};
    CHECK(read_as("responses", dump(result)) == passages.expected);
    for (const Json& last : {result, Json::object()}) {
      const Json end = {{"type", "response.completed"}, {"response", last}};
      CHECK(read_as("responses", events_of(deltas) + event(dump(end))) == passages.expected);
    }
  }
}

TEST_CASE("Gemini counts the bytes of a part, and Anthropic cites whole blocks") {
  std::mt19937 random(4);
  for (int round = 0; round < 20; ++round) {
    const Passages passages(random);
    Json candidate = {{"finishReason", "STOP"}};
    Json& parts = candidate["content"]["parts"];
    parts.push_back({{"text", "想"}, {"thought", true}});
    Json grounding;
    std::vector<Json> blocks;
    for (std::size_t page = 0; const std::string& part : passages.parts) {
      const std::string url = std::to_string(page);
      parts.push_back({{"text", part}});
      grounding["groundingChunks"].push_back({{"web", {{"uri", url}}}});
      grounding["groundingSupports"].push_back(
          {{"segment", {{"partIndex", page + 1}, {"endIndex", part.size()}, {"text", part}}},
           {"groundingChunkIndices", Json::array({page})}});
      ++page;
      blocks.push_back({{"type", "content_block_start"}, {"content_block", {{"type", "text"}}}});
      blocks.push_back(
          {{"type", "content_block_delta"}, {"delta", {{"citation", {{"url", url}}}}}});
      blocks.push_back({{"type", "content_block_delta"}, {"delta", {{"text", part}}}});
    }
    candidate["groundingMetadata"] = grounding;
    CHECK(read_as("gemini", dump({{"candidates", Json::array({candidate})}})) == passages.expected);
    blocks.push_back({{"type", "message_delta"}, {"delta", {{"stop_reason", "end_turn"}}}});
    CHECK(read_as("anthropic", events_of(blocks)) == passages.expected);
  }
}

TEST_CASE("a place is kept through marks and split emoji, and one outside the text is dropped") {
  const std::string notes =
      R"("annotations":[{"url":"a","end_index":9},{"url":"b","end_index":99}])";
  const Attempt attempt = Service().answer_any_split(delta(R"("content":"\ud83d")") +
                                                     delta(R"("content":"\ude00[ref_7]好。")") +
                                                     delta(notes) + ends("stop"));
  CHECK(with_citations(attempt) == "😀好{a}。");
  CHECK(attempt.details["sources"][1] == Json{{"url", "b"}, {"title", ""}, {"cited", true}});
}

TEST_CASE("recordings lose their marks, and keep each citation at the end of its passage",
          "[recordings]") {
  const auto [file, citations, mark] = GENERATE(table<std::string, std::size_t, std::string>({
      {"openai-chat-citations.json", 3, "]("},
      {"openai-responses-web-search.json", 10, "]("},
      {"perplexity-sonar-citations.json", 10, "[1]"},
      {"qwen-native-search.json", 4, "ref_"},
      {"gemini-grounding.json", 13, "[1]"},
      {"gemini-grounding.sse", 9, "[1]"},
  }));
  const std::string body = shared_data("api/" + file);
  const Attempt attempt = service_for(file).answer({.chunks = {body}});
  const std::string shown = with_citations(attempt);
  INFO(file << '\n' << shown);
  CHECK_THAT(attempt.text, !mentions(mark));
  CHECK(std::ranges::count(shown, '{') == static_cast<std::ptrdiff_t>(citations));
  for (std::size_t at = 0; (at = shown.find('}', at)) != std::string::npos;) {
    CHECK(std::isalnum(static_cast<unsigned char>(shown[++at])) == 0);
  }
  CHECK(attempt.details["citations_known"] == true);
}

TEST_CASE("a judge's reply stays as it came") {
  const std::string reply =
      R"({"quote": "服务器繁忙[ref_1]", "rank": [1], "see": "https://a.example"})";
  const Attempt attempt =
      Service(Json::object(), {{"role", "model"}}).answer({.chunks = {says(reply) + ends("stop")}});
  CHECK(attempt.result == "ok");
  CHECK(attempt.text == reply);
}

TEST_CASE("citations are known only where a reply could have shown them") {
  const std::string pages = event(R"({"search_results":[{"url":"a"}]})");
  const std::string counted = event(R"({"usage":{"tool_usage":{"web_search":1}}})");
  const std::string link = says("见 https://a.example/1");
  const auto [params, events, known] = GENERATE_COPY(table<std::string, std::string, bool>({
      {R"({"search": false, "citations": "never"})", says("好"), true},
      {R"({"search": false, "search_is_reported": false})", link, true},
      {"{}", says("好"), true},
      {"{}", pages + says("好"), true},
      {"{}", counted + says("好"), false},
      {"{}", counted + link, false},
      {"{}", says("好[ref_1]"), false},
      {R"({"search_is_reported": false})", says("好"), false},
      {R"({"citations": "never"})", pages + link, false},
      {R"({"citations": "sometimes"})", pages + says("好"), false},
      {R"({"citations": "sometimes"})", pages + says("好[web:1]"), true},
  }));
  INFO(params << events);
  Json all = Json::parse(params);
  all["search_body"] = {{"search", true}};
  CHECK(Service(all).answer({.chunks = {events + ends("stop")}}).details["citations_known"] ==
        known);
}

TEST_CASE("a link in the text is a citation, but no sign of a search") {
  const Attempt attempt =
      Service().answer({.chunks = {says("见[甲](https://a.example/1)。") + ends("stop")}});
  CHECK(with_citations(attempt) == "见[甲](https://a.example/1){甲}。");
  CHECK(attempt.details["searched"].is_null());
}
