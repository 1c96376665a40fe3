#include "support/catch.hpp"
#include "support/plugin_host.hpp"

using namespace sounding;
using testing::PluginHost;

TEST_CASE("the score gives the credit, or else the label") {
  const auto [verdict, credit] = GENERATE(table<std::string, double>({
      {R"({"label": "correct", "score": 1})", 1},
      {R"({"label": "incorrect", "score": 0})", 0},
      {R"({"label": "long", "score": 1})", 1},
      {R"({"label": "correct", "score": 0.25})", 0.25},
      {R"({"score": true})", 1},
      {R"({"score": false})", 0},
      {R"({"label": "Correct"})", 1},
      {R"({"label": "fail", "score": null})", 0},
      {R"({"label": "pass", "score": 85})", 1},
  }));
  INFO(verdict);
  PluginHost host("metric_accuracy");
  host.create(Json::object());
  const Json tally = host.measure({{.verdict = verdict}}).tallies.at(0);
  CHECK(tally["accuracy"] == Json::array({credit, 1}));
  CHECK(tally["correct_count"][0] == credit);
  CHECK(tally["total_count"][0] == 1);
  CHECK(host.conclude().emitted.empty());
}

TEST_CASE("unchecked and unreadable verdicts are in no denominator, and are reported") {
  PluginHost host("metric_accuracy");
  const Json figures = host.create(Json::object())["figures"];
  CHECK(host.manifest()["reads"] == "label");
  CHECK(figures[1]["unit"] == "count");
  CHECK(figures[2]["unit"] == "count");

  CHECK(host.measure({{.verdict = R"({"label": "unchecked", "score": null})"},
                      {.verdict = R"({"label": "unchecked", "score": 0})"},
                      {.verdict = R"({"label": "long", "score": 7})"},
                      {.verdict = R"({"score": -1})"},
                      {.verdict = "{}"}})
            .tallies.empty());
  const auto notices = host.conclude().emitted;
  REQUIRE(notices.size() == 2);
  CHECK_THAT(dump(notices[0]), mentions("accuracy: 2.") && mentions("2 条记录"));
  CHECK_THAT(dump(notices[1]), mentions("accuracy: 3.") && mentions("3 条评判结果"));
}
