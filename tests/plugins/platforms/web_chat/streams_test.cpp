#include "streams/streams.hpp"

#include "streams/reading.hpp"
#include "streams/stream_answer.hpp"
#include "support/bundled_marks.hpp"
#include "support/catch.hpp"
#include "support/shared_data.hpp"

#include <sounding/digest.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>

namespace sounding::web_chat {
namespace {

using Ending = Heard::Ending;
using Texts = std::vector<std::string>;

Heard hear(std::string_view format, std::string_view bytes) {
  const auto heard = read_stream(format, bytes);
  REQUIRE(heard);
  return heard.value_or(Heard());
}

Answer answer_of(const Heard& heard) {
  return StreamAnswer(heard, testing::bundled_marks(), "").answer;
}

bool is_left_to_the_page(std::string_view format, std::string_view bytes) {
  const auto heard = read_stream(format, bytes);
  return !heard || !StreamAnswer(*heard, testing::bundled_marks(), "").is_whole();
}

std::ptrdiff_t code_points(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; });
}

std::string hash_of(const std::string& text) { return sha256(text).substr(0, 16); }

std::size_t count_of(std::string_view part, std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

Texts urls(const Heard& heard, bool cited) {
  Texts found;
  for (const Source& source : answer_of(heard).sources) {
    if (source.cited == cited) found.push_back(source.url);
  }
  return found;
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  REQUIRE(text.find(old) != std::string::npos);
  return text.replace(text.find(old), old.size(), with);
}

/// An event for each line, which is its data, or its type, a space and its data.
std::string events(std::string_view lines) {
  std::string stream;
  while (!lines.empty()) {
    std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    if (const std::size_t space = line.find(' '); space < line.find('{')) {
      stream += fmt::format("event: {}\n", line.substr(0, space));
      line.remove_prefix(space + 1);
    }
    stream += fmt::format("data: {}\n\n", line);
  }
  return stream;
}

std::string frame(const std::string& json, char flags = 0) {
  return std::string{flags, 0, 0, static_cast<char>(json.size() >> 8U),
                     static_cast<char>(json.size())} +
         json;
}

// The streams below are synthetic. Each answers "你好，世界", and ends with its last signal.

std::string deepseek() {
  return events(R"(ready {}
{"v":{"response":{"status":"WIP","fragments":[{"id":1,"type":"THINK","content":"想"}]}}}
{"p":"response/fragments/-1/content","o":"APPEND","v":"一想"}
{"p":"response/fragments","v":[{"id":2,"type":"SEARCH","content":null,"queries":[{"query":"问"}]}]}
{"p":"response/fragments/-1/results","o":"SET","v":[{"url":"https://a.example/","cite_index":1},{"url":"https://b.example/","title":"乙","cite_index":2}]}
{"p":"response/fragments","o":"APPEND","v":[{"id":3,"type":"RESPONSE","content":"你"}]}
{"p":"response/fragments/-1/content","v":"好[cita"}
{"v":"tion:2]，世界"}
{"p":"response","o":"BATCH","v":[{"p":"quasi_status","v":"FINISHED"}]}
{"p":"response/status","o":"SET","v":"FINISHED"}
close {})");
}

std::string kimi() {
  return frame(R"({"heartbeat":{}})") +
         frame(R"({"op":"set","mask":"block","block":{"text":{}}})") +
         frame(R"({"op":"set","mask":"block.think","block":{"think":{"content":"想一想"}}})") +
         frame(R"({"op":"set","mask":"block.text","block":{"text":{"content":"你好"}}})") +
         frame(
             R"({"op":"append","mask":"block.text.content","block":{"text":{"content":"，世界"}})" +
             std::string(300, ' ') + "}") +
         frame(R"({"done":{}})");
}

std::string doubao() {
  return events(
      R"(STREAM_MSG_NOTIFY {"content":{"content_block":[{"block_type":10040,"block_id":"t"}]}}
STREAM_CHUNK {"patch_op":[{"patch_value":{"content_block":[{"block_type":10000,"block_id":"a","parent_id":"t","content":{"text_block":{"text":"想"}}}]}}]}
CHUNK_DELTA {"text":"一想"}
STREAM_CHUNK {"patch_op":[{"patch_value":{"content_block":[{"block_type":10025,"content":{"search_query_result_block":{"queries":["问"],"results":[{"text_card":{"url":"https://a.example/"}},{"video_card":{}}]}}}]}}]}
STREAM_CHUNK {"patch_op":[{"patch_value":{"content_block":[{"block_type":10000,"block_id":"b","content":{"text_block":{"text":"你好"}}}]}}]}
CHUNK_DELTA {"text":"，世界"}
SSE_REPLY_END {"end_type":1}
SSE_REPLY_END {"end_type":3})");
}

std::string yuanbao() {
  return events(R"(status
{"type":"searchGuid","docs":[{"index":1,"url":"https://a.example/"}]}
{"type":"think","content":"想"}
{"type":"deepSearch","contents":[{"msg":"一想"}]}
{"type":"text"}
{"type":"text","msg":"你好"}
{"type":"text","msg":"，世界"}
{"type":"meta","stopReason":"stop"}
[DONE])");
}

std::string qianwen() {
  return events(
      R"({"data":{"messages":[{"mime_type":"multi_load/iframe","content":"[(deep_think)]你好","meta_data":{"multi_load":[{"type":"deep_think","content":{"think_content":"想一想"}}]}}]}}
{"data":{"messages":[{"mime_type":"signal/bar","content":"再问一个","status":"complete"}]}}
{"data":{"messages":[{"mime_type":"multi_load/iframe","content":"[(deep_think)]\n你好，世界","status":"complete"}]}})");
}

std::string chatgpt() {
  return events(
      R"({"p":"","o":"add","v":{"message":{"author":{"role":"user"},"status":"finished_successfully","content":{"content_type":"text","parts":["问"]}}}}
{"v":{"message":{"author":{"role":"assistant"},"recipient":"web","status":"finished_successfully","content":{"content_type":"text","parts":["搜"]}}}}
{"v":{"message":{"author":{"role":"assistant"},"status":"in_progress","content":{"content_type":"text","parts":["你"]}}}}
{"p":"/message/content/parts/0","o":"append","v":"好"}
{"v":"，世"}
{"p":"","o":"patch","v":[{"p":"/message/content/parts/0","o":"append","v":"界"},{"p":"/message/status","o":"replace","v":"finished_successfully"}]}
{"type":"message_stream_complete"}
[DONE])");
}

std::map<std::string_view, std::string> synthetic() {
  return {{"deepseek", deepseek()}, {"kimi", kimi()},       {"doubao", doubao()},
          {"yuanbao", yuanbao()},   {"qianwen", qianwen()}, {"chatgpt", chatgpt()}};
}

bool is_finished(std::string_view format, std::string_view bytes) {
  const auto heard = read_stream(format, bytes);
  return heard && heard->ending == Ending::finished;
}

TEST_CASE("Real DeepSeek streams give their whole answer, and no part of one is finished",
          "[recordings]") {
  struct Recording {
    const char* name;
    std::ptrdiff_t length;
    const char* hash;
    std::ptrdiff_t thinking;
  };
  const auto recording =
      GENERATE(Recording{"short", 276, "5affd9b7ce294962", 55},
               Recording{"markdown", 989, "00194b92603a107b", 1243},
               Recording{"long", 3341, "adb103d11ec50bc3", 932},
               Recording{"search", 474, "a34b796e69f7e0e6", 88 + 2 + 34 + 2 + 56});
  CAPTURE(recording.name);
  const std::string bytes =
      testing::shared_data(fmt::format("web/deepseek-stream-{}-2026-04.sse", recording.name));
  const Heard heard = hear("deepseek", bytes);
  CHECK(heard.ending == Ending::finished);
  CHECK(code_points(heard.text) == recording.length);
  CHECK(hash_of(heard.text) == recording.hash);
  CHECK(code_points(heard.thinking) == recording.thinking);
  CHECK((answer_of(heard).text == heard.text) == !heard.searched);

  const std::size_t end = std::min(bytes.find("event: finish"), bytes.find("event: close"));
  std::mt19937 random(5);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int cut = 0; cut < 20; ++cut) {
    const std::size_t size = end - random() % (cut % 2 == 0 ? end : 300);
    CAPTURE(size);
    CHECK_FALSE(is_finished("deepseek", bytes.substr(0, size)));
  }
}

TEST_CASE("A real DeepSeek search keeps the pages found apart from those cited", "[recordings]") {
  const std::string bytes = testing::shared_data("web/deepseek-stream-search-2026-04.sse");
  const Heard heard = hear("deepseek", bytes);
  CHECK(heard.queries.size() == 6);
  CHECK(heard.sources.pages().size() == 33);
  CHECK(urls(heard, true).size() == 3);
  CHECK_THAT(urls(heard, true), Catch::Matchers::VectorContains(std::string(
                                    "https://www.nmc.cn/publish/forecast/AGD/guangzhou.html")));
  CHECK(count_of("[reference:", heard.text) == 13);
  CHECK(count_of("reference", answer_of(heard).text) == 0);
}

TEST_CASE("A real stored DeepSeek answer reads as the opening state of a stream", "[recordings]") {
  const std::string json = testing::shared_data("web/deepseek-share-search-2026-07.json");
  const std::size_t start = json.rfind(R"({"message_id":)");
  const std::string message = json.substr(start, json.rfind("}]") + 1 - start);
  REQUIRE(streams::parse(message).present);
  const Heard heard = hear("deepseek", events(R"({"v":{"response":)" + message + "}}\nclose {}"));
  CHECK(heard.queries.size() == 4);
  CHECK(count_of("[citation:", heard.text) == 21);
  const Answer answer = answer_of(heard);
  REQUIRE(answer.sources.size() == 12);
  CHECK(urls(heard, false) == Texts{answer.sources[9].url, answer.sources[10].url});
  CHECK(answer.text.starts_with("Kimi K3 是最近 AI 领域"));
  CHECK(answer.text.ends_with("更像是一个偏科的特长生**。"));
}

TEST_CASE("Every format gives the answer, apart from its thinking") {
  const auto by_format = synthetic();
  for (const std::string_view format : stream_formats) {
    CAPTURE(format);
    const Heard heard = hear(format, by_format.at(format));
    CHECK(heard.ending == Ending::finished);
    CHECK(answer_of(heard).text == "你好，世界");
    CHECK(heard.thinking == (format == "chatgpt" ? "" : "想一想"));
  }
}

TEST_CASE("Sources are cited only where the stream says so") {
  CHECK(urls(hear("deepseek", deepseek()), true) == Texts{"https://b.example/"});
  for (const auto* format : {"deepseek", "doubao", "yuanbao"}) {
    const Heard heard = hear(format, synthetic().at(format));
    CHECK(heard.searched);
    CHECK(urls(heard, false) == Texts{"https://a.example/"});
  }
  CHECK(hear("doubao", doubao()).queries == Texts{"问"});
}

TEST_CASE("Kimi's blocks may interleave, and its marks name a search and then a page") {
  const auto text = [](int block, std::string_view words) {
    return frame(fmt::format(
        R"({{"op":"append","mask":"block.text.content","block":{{"id":"{}","text":{{"content":"{}"}}}}}})",
        block, words));
  };
  const auto search = [](int call, std::string_view first, std::string_view second) {
    return frame(fmt::format(
               R"({{"op":"set","block":{{"id":"t{0}","tool":{{"toolCallId":"web_search:{0}","args":"{{\"queries\":[\"q{0}\"]}}"}}}}}})",
               call)) +
           frame(fmt::format(
               R"({{"message":{{"refs":{{"searchChunks":[{{"base":{{"url":"{}"}}}},{{"base":{{"url":"{}"}}}}]}}}}}})",
               first, second));
  };
  const Heard heard =
      hear("kimi", text(1, "先") + search(1, "a", "b") + search(3, "c", "a") +
                       text(2, "好<REF>cite✦tools://web_") + text(1, "查") +
                       text(2, "search:3#0:~:text=别家</REF>。") + frame(R"({"done":{}})"));
  const Answer answer = answer_of(heard);
  CHECK(answer.text == "先查\n\n好。");
  CHECK(heard.queries == Texts{"q1", "q3"});
  CHECK(urls(heard, false) == Texts{"a", "b"});
  CHECK(answer.sources.at(2).positions == std::vector<std::int64_t>{5});
}

TEST_CASE("Doubao's notes count the bytes of their own block") {
  const std::string note =
      R"(STREAM_CHUNK {"patch_op":[{"patch_value":{"content_block":[{"block_type":10000,"block_id":"c","content":{"text_block":{"text":"再见。"}},"meta_info":[{"type":2,"info":"{\"pos\":[6],\"url\":\"b\"}"}]}]}}]})";
  const Answer answer = answer_of(hear("doubao", doubao() + events(note)));
  CHECK(answer.text == "你好，世界\n\n再见。");
  CHECK(answer.sources.at(1).positions == std::vector<std::int64_t>{9});
}

TEST_CASE("One of Qianwen's marks may stand for several pages") {
  const Heard heard = hear(
      "qianwen",
      events(
          R"({"data":{"messages":[{"mime_type":"multi_load/iframe","status":"complete","content":"好[[source_group_web_1]]","meta_data":{"multi_load":[{"source_seq":"source_group_web_1","content":{"list":[{"content":{"list":[{"url":"a"},{"url":"b"}]}}]}},{"source_seq":"source_group_web_10","content":{"list":[{"content":{"list":[{"url":"c"}]}}]}}]}}]}})"));
  CHECK(urls(heard, true) == Texts{"a", "b"});
  CHECK(urls(heard, false) == Texts{"c"});
}

TEST_CASE("A stream's error that says the site is busy is a throttle") {
  const Heard heard = hear(
      "kimi",
      frame(
          R"({"block":{"exception":{"error":{"localizedMessage":{"message":"聊天的人太多了"}}}}})"));
  CHECK(answer_of(heard).failure.value_or(Failure(Status::ok, "")).status == Status::rate_limited);
}

TEST_CASE("No prefix of a stream is finished") {
  for (const auto& [format, stream] : synthetic()) {
    for (std::size_t size = 0; size <= stream.find_last_not_of('\n'); ++size) {
      INFO(format << " cut at " << size);
      REQUIRE_FALSE(is_finished(format, stream.substr(0, size)));
    }
  }
}

TEST_CASE("A stream of another format is not recognised") {
  for (const auto& [format, stream] : synthetic()) {
    for (const std::string_view other : stream_formats) {
      CHECK(read_stream(other, stream).has_value() == (other == format));
    }
    CHECK_FALSE(read_stream("unknown", stream));
    CHECK_FALSE(read_stream(format, "<html>502 Bad Gateway</html>"));
  }
}

TEST_CASE("A doubtful text is left to the page") {
  CHECK(is_left_to_the_page("deepseek", replaced(deepseek(), "tion:2]", "tion:9]")));
  CHECK_FALSE(read_stream("deepseek", replaced(deepseek(), "THINK", "PREAMBLE")));
  CHECK_FALSE(read_stream("deepseek", replaced(deepseek(), "-1/content", "-7/content")));
  CHECK_FALSE(read_stream("deepseek", replaced(deepseek(), "APPEND", "INSERT")));
  CHECK_FALSE(read_stream("deepseek", replaced(deepseek(), R"("一想")", R"("\ud83d")")));
  CHECK_FALSE(read_stream("kimi", replaced(kimi(), R"("append")", R"("set"   )")));
  CHECK_FALSE(read_stream("kimi", frame("{}", 1) + kimi()));
  CHECK_FALSE(read_stream("doubao", replaced(doubao(), "10040", "10041")));
  CHECK(is_left_to_the_page("yuanbao", replaced(yuanbao(), "世界", "世界[](@video=1)")));
  CHECK_FALSE(read_stream("yuanbao", replaced(yuanbao(), R"("stop")", R"("length")")));
  CHECK(is_left_to_the_page("qianwen", replaced(qianwen(), "世界", "世界[(video_note)]")));
  CHECK(is_left_to_the_page("chatgpt",
                            replaced(chatgpt(), "界", R"(界\ue200cite\ue202turn0news1\ue201)")));
  CHECK_FALSE(
      read_stream("chatgpt", replaced(chatgpt(), "message_stream_complete", "stream_handoff")));
}

TEST_CASE("The last word on how a stream ended counts") {
  const auto then = [](std::string_view more) {
    return hear("deepseek", deepseek() + events(more));
  };
  CHECK(then(R"({"p":"response/status","v":"CONTENT_FILTER"})").ending == Ending::withdrawn);
  CHECK(then(R"({"p":"response/status","v":"INCOMPLETE"})").ending == Ending::incomplete);
  const Heard notice =
      then(R"({"p":"response/fragments","v":[{"type":"TEMPLATE_RESPONSE","content":"换个话题"}]})");
  CHECK(notice.ending == Ending::withdrawn);
  CHECK(notice.text == "换个话题");
  CHECK(hear("kimi", kimi() + frame("{}", 2)).ending == Ending::finished);
  CHECK(hear("kimi", kimi() + frame(R"({"error":{}})", 2)).ending == Ending::incomplete);
  CHECK(hear("doubao", doubao() + events("STREAM_ERROR {}")).ending == Ending::incomplete);
}

}  // namespace
}  // namespace sounding::web_chat
