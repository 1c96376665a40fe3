// The built plugin, on synthetic texts and then on the recorded answers.
#include "support/catch.hpp"
#include "support/plugin_host.hpp"
#include "support/shared_data.hpp"
#include "verdicts.hpp"

#include <algorithm>
#include <sstream>

using namespace sounding;
using testing::PluginHost;

namespace {

/// "pointer: message", for parameters beside a target of 理想L9.
std::string refusal(const char* params) {
  Json all = {{"target_brand", "理想L9"}, {"competitor_brands", {"蔚来ES8"}}};
  all.update(Json::parse(params));
  try {
    PluginHost("judge_brand").create(all);
  } catch (const Failure& failure) {
    return failure.param + ": " + failure.what();
  }
  return "accepted";
}

/// The text of each recorded answer, by id.
std::map<std::string, std::string> recorded_answers() {
  std::map<std::string, std::string> answers;
  for (const char* name : {"answers/deepseek-cars-zh.jsonl", "answers/chatgpt-products-en.jsonl"}) {
    std::istringstream lines(testing::shared_data(name));
    for (std::string line; std::getline(lines, line);) {
      const Json record = Json::parse(line);
      answers[record["id"]] = record["final_answer"];
    }
  }
  return answers;
}

Json params_for(const Json& aliases, const std::string& target) {
  Json params = {{"target_brand", target}, {"aliases", aliases}};
  for (const auto& [name, list] : aliases.items()) params["competitor_brands"].push_back(name);
  return params;
}

}  // namespace

TEST_CASE("a verdict lists the brands in order, with offsets in code points") {
  const Json params = Json::parse(R"({
    "target_brand": "理想L9", "competitor_brands": ["蔚来ES8", "问界M9"],
    "aliases": {"理想L9": ["Li L9"]}, "domains": {"理想L9": ["lixiang.com"]},
    "key_dimensions": ["长续航", "空间"], "dimension_keywords": {"长续航": ["续航"]}})");
  CHECK(verdict(params, "🚗蔚来ES8续航长；**理想L9**空间大，Li L9", "理想 L9 好吗") ==
        Json::parse(R"({
    "mentioned": true, "mention_count": 2, "first_position": 12, "rank": 2, "dimensions": ["空间"],
    "brands": [{"name": "蔚来ES8", "count": 1, "first_position": 1, "spans": [[1, 6]]},
               {"name": "理想L9", "count": 2, "first_position": 12, "spans": [[12, 16], [22, 27]]}],
    "other_brands": [], "branded": true})"));
  CHECK(verdict(params, "续航很重要", "蔚来ES8好吗") == Json::parse(R"({
    "mentioned": false, "mention_count": 0, "first_position": null, "rank": null, "dimensions": [],
    "brands": [], "other_brands": [], "branded": false})"));
  Json traits = PluginHost("judge_brand").create(params);
  CHECK(traits.erase("labels") == 1);  // The tests of reviews use them.
  CHECK(nlohmann::json(traits) == nlohmann::json::parse(R"({
    "blocking": true, "target_brand": "理想L9",
    "key_dimensions": ["长续航", "空间"], "domains": {"理想L9": ["lixiang.com"]}, "mode": "keywords",
    "subject": "理想L9", "method": 3, "brands": ["理想L9", "蔚来ES8", "问界M9"], "not_rivals": [], "products": {}, "derived_names": {}})"));
}

TEST_CASE("one text leaves nothing behind for the next") {
  PluginHost host("judge_brand");
  host.create({{"target_brand", "理想"}, {"key_dimensions", {"空间"}}});
  const auto verdicts =
      host.judge({{.text = "保持理想胎压"}, {.text = "理想L9空间大"}, {.text = "保持理想胎压"}})
          .verdicts;
  CHECK(verdicts[1]["dimensions"].size() == 1);
  CHECK(verdicts[2] == verdicts[0]);
}

TEST_CASE("doubtful hits and near matches are marked") {
  CHECK(verdict({{"target_brand", "理想"}}, "理想L9是理想选择，远少于理想")["doubtful"] ==
        Json::parse(R"([
    {"name": "理想", "span": [5, 7], "counted": false},
    {"name": "理想", "span": [13, 15], "counted": true}])"));
  CHECK(verdict({{"target_brand", "尚品宅配"}}, "也可以看看尚品")["near_matches"] == Json{"尚品"});
  CHECK(verdict({{"target_brand", "Mint Mobile"}}, "Go with Mint")["near_matches"] == Json{"Mint"});
  CHECK_FALSE(verdict({{"target_brand", "理想L9"}}, "这是理想选择").contains("near_matches"));
}

TEST_CASE("a name cannot be excluded from itself") {
  CHECK_THAT(refusal(R"({"exclude": {"理想L9": ["车模", "理想 l9"]}})"),
             mentions("/exclude/理想L9/1"));
  CHECK_THAT(refusal(R"({"aliases": {"蔚来ES8": ["NIO"]}, "exclude": {"蔚来ES8": ["nio"]}})"),
             mentions("would then never count"));
}

TEST_CASE("a domain is a host, and belongs to one maker") {
  for (const char* host : {"青岑官网", "lixiang", "lixiang.", ".com", "a.com，b.com"})
    CHECK_THAT(refusal(dump({{"domains", {{"理想L9", {host}}}}}).c_str()), mentions("host name"));
  CHECK_THAT(refusal(R"({"domains": {"理想L9": ["a.com"], "蔚来ES8": ["WWW.A.com"]}})"),
             mentions("is given to both"));
  CHECK_NOTHROW(verdict(Json::parse(R"({
    "target_brand": "理想L9", "competitor_brands": ["理想L8", "伊利"], "products": {"伊利": ["巧乐兹"]},
    "domains": {"理想L9": ["a.com"], "理想L8": ["a.com"], "伊利": ["b.com"], "巧乐兹": ["b.com"]}})"),
                        "好"));
}

TEST_CASE("mistakes in the parameters are refused") {
  CHECK_THAT(refusal(R"({"target_brand": " "})"), mentions("/target_brand: \" \" is blank"));
  CHECK_THAT(refusal(R"({"competitor_brands": ["a", ""]})"), mentions("/competitor_brands/1"));
  CHECK_THAT(refusal(R"({"aliases": {"蔚来": ["NIO"]}})"), mentions("nearest is \"蔚来ES8\""));
  CHECK_THAT(refusal(R"({"exclude": {"a/b": ["x"]}})"), mentions("/exclude/a~1b"));
  CHECK_THAT(refusal(R"({"domains": {"理想L8": []}})"), mentions("nearest is \"理想L9\""));
  CHECK_THAT(refusal(R"({"domains": {"理想L9": ["https://a.com"]}})"), mentions("host name"));
  CHECK_THAT(refusal(R"({"aliases": {"蔚来ES8": ["理想 l9"]}})"), mentions("would name both"));
  CHECK_THAT(refusal(R"({"key_dimensions": ["a", "a"]})"), mentions("/key_dimensions/1"));
  CHECK_THAT(refusal(R"({"key_dimensions": ["长续航"], "dimension_keywords": {"续航": ["里程"]}})"),
             mentions("nearest is \"长续航\""));
  CHECK_THAT(refusal(R"({"use_llm": true})"), mentions("/use_llm: there is no model"));
  CHECK(refusal(R"({"use_llm": false, "competitor_brands": ["理想L9"]})") == "accepted");
}

TEST_CASE("the labelled answers give the right brands in the right order", "[recordings]") {
  const std::string file = testing::shared_data("answers/labels.json");
  const Json labels = Json::parse(file);
  const auto answers = recorded_answers();
  REQUIRE(labels["answers"].size() == 26);
  for (const Json& label : labels["answers"]) {
    const Json& aliases = labels["brands"][label["brands"].get<std::string>()];
    const Json result =
        verdict(params_for(aliases, aliases.begin().key()), answers.at(label["id"]));
    Json names = Json::array();
    for (const Json& brand : result["brands"]) names.push_back(brand["name"]);
    INFO(label["id"]);
    CHECK(names == label["in_order"]);
  }
}

TEST_CASE("dimensions agree with their labels as often as the docs say", "[recordings]") {
  const std::string file = testing::shared_data("answers/labels.json");
  const Json aliases = Json::parse(file)["brands"]["cars"];
  const Json labels =
      Json::parse(testing::read_file("tests/plugins/judges/brand/dimension_labels.json"));
  const auto answers = recorded_answers();
  int agreed = 0;
  std::string missed;
  std::string extra;
  for (const auto& [id, brands] : labels["answers"].items()) {
    for (const auto& [target, expected] : brands.items()) {
      Json params = params_for(aliases, target);
      params["dimension_keywords"] = labels["dimension_keywords"];
      for (const auto& [name, list] : labels["dimension_keywords"].items()) {
        params["key_dimensions"].push_back(name);
      }
      const Json said = verdict(params, answers.at(id))["dimensions"];
      for (const Json& dimension : params["key_dimensions"]) {
        const bool is_said = std::ranges::find(said, dimension) != said.end();
        const bool is_labelled = std::ranges::find(expected, dimension) != expected.end();
        if (is_said && is_labelled) ++agreed;
        if (is_said == is_labelled) continue;
        (is_said ? extra : missed) += id + " " + target + " " + dimension.dump() + "\n";
      }
    }
  }
  INFO("missed:\n" << missed << "extra:\n" << extra);
  CHECK(agreed >= 77);
  CHECK(std::ranges::count(extra, '\n') <= 3);
}

TEST_CASE("a stored run's settings still serve for its reviews") {
  const Json params = {{"target_brand", "理想L9"}, {"domains", {{"理想L9", {"官网"}}}}};
  CHECK_NOTHROW(PluginHost("judge_brand").create(params, {{"for_review", true}}));
}
