#include "judging.hpp"

#include <random>

using namespace sounding;
using testing::finds;
using testing::PluginHost;
using testing::verdict;

TEST_CASE("the judge gives labels, and answers to the original's name") {
  const Json manifest = PluginHost("judge_rule").manifest();
  CHECK(manifest["gives"] == "label");
  CHECK(manifest["also_known_as"] == Json::array({"rule_v1"}));
}

TEST_CASE("all checks must hold, and the result lists those that do not") {
  const std::string rules =
      R"({"contains": ["理想l9", "Straße"], "excludes": ["Sorry"], "pattern": "\\d+万"})";
  CHECK(verdict(rules, "理想Ｌ９，40万，STRASSE") == Json::parse(R"({"label": "correct", "score": 1,
                        "found": ["理想l9", "Straße", "40万"], "failed_checks": []})"));
  CHECK(verdict(rules, "ＳＯＲＲＹ, 理想L9", R"({"expected": 4})") == Json::parse(R"({
    "label": "incorrect", "score": 0, "found": ["理想l9"], "failed_checks": [
      {"check": "contains", "value": "Straße"}, {"check": "excludes", "value": "Sorry"},
      {"check": "pattern", "value": "\\d+万"}, {"check": "expected", "value": 4}]})"));
}

TEST_CASE("one text of contains_any is enough, and each that occurs is listed once") {
  const std::string rules = R"({"contains_any": ["装修", "DIY", "翻新"], "pattern": "翻新|$"})";
  CHECK(verdict(rules, "旧房翻新ｄｉｙ") == Json::parse(R"({
    "label": "correct", "score": 1, "found": ["DIY", "翻新"], "failed_checks": []})"));
  CHECK(verdict(rules, "今日天气") == Json::parse(R"({
    "label": "incorrect", "score": 0, "found": [],
    "failed_checks": [{"check": "contains_any", "value": ["装修", "DIY", "翻新"]}]})"));
}

TEST_CASE("an expected answer is found as a word or a number of its own") {
  const auto [expected, yes, no] =
      GENERATE(table<std::string, std::vector<std::string>, std::vector<std::string>>({
          {R"("4")",
           {"4", "It is 4.", "答案是４。", "42 or 4", "**4**", "4kg", "4.0", "3-4", "- 4",
            "4，100"},
           {"42", "24", "3.4", "4.5", "4.05", "4,000", "-4", "−4", "A4", "1/4", "4/5", ".4", ""}},
          {"4.0", {"4", "4.00"}, {"40"}},
          {"2.5", {"2.5", "2.50元"}, {"2.55", "12.5", "2.5.1"}},
          {R"("3.1")", {"version 3.1"}, {"3.10"}},
          {"-3", {"-3", "是−3度"}, {"3", "-30", "5-3"}},
          {"1000", {"1,000", "1000"}, {"1,000,000", "11,000", "1，000"}},
          {R"("no")", {"No.", "答案是no吧", "I know: no"}, {"know", "not", "noël", "no1"}},
          {R"("L9")", {"理想Ｌ９很好"}, {"L90", "XL9"}},
          {R"("C++")", {"c++20"}, {"abc++"}},
          {R"("нет")", {"Нет!"}, {"монета"}},
          {R"([" 北京 ", "Beijing", 10])", {"首都是北京市", "BEIJING", "10"}, {"上海", "100"}},
      }));
  for (const std::string& text : yes) {
    INFO(expected << " in " << text);
    CHECK(finds(expected, text));
  }
  for (const std::string& text : no) {
    INFO(expected << " in " << text);
    CHECK_FALSE(finds(expected, text));
  }
}

TEST_CASE("a number is found only where it is the number stated") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const auto draw = [&random] { return dump((static_cast<int>(random() % 60) - 20) / 2.0); };
    const std::string expected = draw();
    const std::string stated = draw();
    INFO(expected << " in " << stated);
    CHECK(finds(expected, "答案是" + stated + "。") == (expected == stated));
  }
}

TEST_CASE("a record with nothing to check against is not correct") {
  const std::string details =
      GENERATE("{}", R"({"expected": null})", R"({"expected": " "})", R"({"expected": []})");
  CHECK(verdict("{}", "text", details) ==
        Json::parse(R"({"label": "unchecked", "score": null, "found": [], "failed_checks": []})"));
}

TEST_CASE("an imported answer's expected tag counts") {
  CHECK(verdict("{}", "5", R"({"expected": null, "tags": {"expected": "4"}})")["score"] == 0);
}

TEST_CASE("an expected of another shape fails the verdict") {
  CHECK(verdict("{}", "4", R"({"expected": {"value": 4}})")["failed"] == "invalid_input");
}

TEST_CASE("a rule that cannot work is refused by its place") {
  const auto [params, pointer] = GENERATE(table<std::string, std::string>({
      {R"({"pattern": "(a"})", "/pattern"},
      {R"({"pattern": ""})", "/pattern"},
      {R"({"contains": ["a", "　"]})", "/contains/1"},
      {R"({"contains_any": [" "]})", "/contains_any/0"},
      {R"({"excludes": [""]})", "/excludes/0"},
  }));
  try {
    verdict(params, "text");
    FAIL("it was accepted: " << params);
  } catch (const Failure& failure) {
    CHECK(failure.param == pointer);
  }
}
