#include "support/catch.hpp"
#include "support/plugin_host.hpp"

#include <sounding/http.hpp>
#include <sounding/plugin.hpp>

using namespace sounding;
using testing::PluginHost;

namespace {

struct WordJudge {
  struct Params {
    std::string word;
    int times = 1;
    std::map<std::string, std::vector<std::string>> aliases;
    void declare(Fields& field) {
      field("word", word, "The word.").required();
      field("times", times, "How often.").at_least(1);
      field("aliases", aliases, "Other spellings.");
    }
  } params;

  static About about() { return {.name = "word", .version = "2"}; }

  Json judge(const Record& record) const {
    if (record.text.empty()) throw std::runtime_error("nothing to read");
    return {{"found", record.text.find(params.word) != std::string_view::npos},
            {"times", params.times},
            {"aliases", params.aliases}};
  }
};

struct Relay {
  static About about() { return {.name = "relay", .version = "1"}; }

  Task<Answer> ask(Call call, const Question& question) {
    co_await call.sleep(std::chrono::seconds(1));
    const http::Request request{.url = "http://127.0.0.1/", .body = std::string(question.text)};
    const http::Response response = co_await http::fetch(call, request);
    Answer answer;
    answer.text = response.body;
    answer.model = response.header("x-model").value_or("");
    co_return answer;
  }
};

struct Lengths {
  static About about() { return {.name = "lengths", .version = "1"}; }
  std::vector<Figure> figures() const { return {{.id = "length", .unit = Unit::number}}; }
  void measure(const Record& record, Tally& tally) const {
    if (!record.text.empty()) tally.add("length", static_cast<double>(record.text.size()));
  }
  Findings conclude() const { return {.notices = {{"Bytes, not characters."}}}; }
};

}  // namespace

TEST_CASE("one declaration gives the schema, the defaults and the parsing") {
  PluginHost host(plugin_of<WordJudge>());
  const Json schema = host.manifest()["params"];
  CHECK(host.manifest()["kind"] == "judge");
  CHECK(schema["required"] == Json::array({"word"}));
  CHECK(schema["properties"]["times"]["default"] == 1);
  CHECK(schema["properties"]["aliases"]["additionalProperties"]["items"]["type"] == "string");

  CHECK(host.create(Json::parse(R"({"word": "b", "aliases": {"b": ["B"]}})"))["blocking"] == true);
  CHECK(host.judge({{.text = "abc"}}).verdicts.at(0) ==
        Json::parse(R"({"found": true, "times": 1, "aliases": {"b": ["B"]}})"));
}

TEST_CASE("an exception fails one verdict, not the batch") {
  PluginHost host(plugin_of<WordJudge>());
  host.create({{"word", "b"}});
  const auto outcome = host.judge({{.text = ""}, {.text = "b"}});
  CHECK_FALSE(outcome.failure);
  CHECK(outcome.verdicts.at(0) == Json{{"message", "nothing to read"}, {"failed", "internal"}});
  CHECK(outcome.verdicts.at(1)["found"] == true);
}

TEST_CASE("a coroutine waits for services, and their failure becomes the call's") {
  PluginHost host(plugin_of<Relay>());
  host.create(Json::object());
  host.replies.push_back({.headers = "Date: x\r\nX-Model:  m1 \r\n", .chunks = {"he", "llo"}});
  const Json record = host.ask("hi").records.at(0);
  CHECK(record["text"] == "hello");
  CHECK(record["details"]["model"] == "m1");
  CHECK(record["details"]["token_usage"].is_null());

  host.replies.push_back({.chunks = {"he"}, .ending = Status::timeout});
  CHECK(host.ask("hi").failure.value().status == Status::timeout);
}

TEST_CASE("a metric counts only the records that it tallies") {
  PluginHost host(plugin_of<Lengths>());
  host.create(Json::object());
  const auto tallies = host.measure({{.text = "abc"}, {.text = ""}}).tallies;
  REQUIRE(tallies.size() == 1);
  CHECK(tallies[0]["length"] == Json::array({3, 1}));
  CHECK(host.conclude().emitted.at(0)["notice"]["zh"] == "Bytes, not characters.");
}
