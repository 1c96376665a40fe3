#include "support/catch.hpp"

#include <sounding/json.hpp>
#include <sounding/json_writer.hpp>
#include <sounding/sse.hpp>

#include <random>

using namespace sounding;

TEST_CASE("events are the same wherever the bytes are split") {
  const std::string stream =
      "\xEF\xBB\xBF"
      "data: 一\n\n: keep-alive\n\nid: 7\n\nevent:error\r\ndata:a\r\ndata: b\r\n\r\n"
      "data:\n\ndata: 二\r\rdata: last";
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::vector<std::string> events;
    const auto keep = [&](const ServerEvent& event) {
      events.push_back(std::string(event.type) + '|' + std::string(event.data));
    };
    EventReader reader;
    for (std::size_t at = 0, size = 0; at < stream.size(); at += size) {
      size = 1 + random() % (1 + round % 40);
      reader.feed(std::string_view(stream).substr(at, size), keep);
    }
    reader.finish(keep);
    REQUIRE(events == std::vector<std::string>{"|一", "error|a\nb", "|二", "|last"});
  }
}

TEST_CASE("any text survives the JSON writer") {
  const std::vector<std::string> pieces{
      "a",    "plain text",         "理想", "\"", "\\", "\n", "\t",
      "\x1f", std::string(1, '\0'), "\x7f", "🚗"};
  std::mt19937 random(2);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (auto count = random() % 24; count > 0; --count) text += pieces[random() % pieces.size()];
    JsonWriter json;
    json.begin_object().member(text, std::vector{text, text}).end_object();
    REQUIRE(Json::parse(json.text()).at(text) == Json::array({text, text}));
  }
}

TEST_CASE("unknown numbers are written as null") {
  JsonWriter json;
  json.begin_array().value(std::optional<int>()).value(std::nan("")).value(0.25).value(true);
  CHECK(json.end_array().text() == "[null,null,0.25,true]");
}
