// The metric, on the real judge's verdicts for synthetic answers.
#include "measured.hpp"
#include "support/catch.hpp"
#include "support/plugin_host.hpp"

#include <algorithm>
#include <cmath>
#include <random>

using namespace sounding;
using testing::measure_verdicts;
using testing::Measured;
using testing::PluginHost;

namespace {

const char* const four_brands = R"({
  "target_brand": "蔚来", "competitor_brands": ["问界", "极氪", "小鹏"],
  "key_dimensions": ["续航", "空间"]})";

Measured measure(const char* judge_params, std::vector<Record> records, const char* params = "{}") {
  PluginHost judge("judge_brand");
  Json context = {{"id", "m"}, {"judge", {{"params", Json::parse(judge_params)}}}};
  context["judge"]["traits"] = judge.create(Json::parse(judge_params));
  std::vector<std::string> verdicts;
  for (const Json& verdict : judge.judge(records).verdicts) verdicts.push_back(verdict.dump());
  for (std::size_t index = 0; index < records.size(); ++index)
    records[index].verdict = verdicts[index];
  Measured measured = measure_verdicts(context, records, params);
  // field_test.cpp has the derived names, and the columns of ranks among all brands.
  measured.tables.erase("derived_names");
  if (measured.tables.contains("brands")) {
    for (Json& row : measured.tables["brands"]) row.erase(row.begin() + 5, row.end());
  }
  return measured;
}

/// One brand of a model's verdict.
struct Found {
  std::string name;
  std::vector<std::string> spellings;
  Json stance = "named";
};

using Verdicts = std::vector<std::vector<Found>>;

/// Under the model judge, with a target of 蔚来.
Measured measure_found(const Verdicts& found, const std::vector<std::string>& competitors = {}) {
  const Json params = {{"target_brand", "蔚来"}, {"competitor_brands", competitors}, {"llm", "m"}};
  Json context = {{"judge", {{"params", params}}}};
  context["judge"]["traits"] = PluginHost("judge_brand").create(params);
  std::deque<std::string> verdicts;
  std::vector<Record> records;
  for (const std::vector<Found>& brands : found) {
    Json list = Json::array();
    for (const auto& [name, spellings, stance] : brands) {
      list.push_back({{"name", name},
                      {"count", 1},
                      {"first_position", list.size()},
                      {"spellings", spellings},
                      {"stance", stance}});
    }
    verdicts.push_back(Json{{"brands", list}}.dump());
    records.push_back({.platform = "a", .text = "some text", .verdict = verdicts.back()});
  }
  return measure_verdicts(context, records);
}

/// "name:answers" for each brand that some answer names.
std::string merged(const Verdicts& found, const std::vector<std::string>& competitors = {}) {
  const Measured measured = measure_found(found, competitors);
  std::string list;
  for (const Json& row : measured.tables["brands"]) {
    const long count = std::lround(row[1].get<double>() * static_cast<double>(found.size()));
    if (count == 0) continue;
    list += (list.empty() ? "" : " ") + row[0].get<std::string>() + ":" + std::to_string(count);
  }
  return list;
}

const Found tesla{"Tesla", {"Tesla"}};
const Found tesla_zh{"特斯拉", {"特斯拉"}};
const Found tesla_both{"特斯拉", {"特斯拉", "Tesla"}};
const Found byd{"比亚迪", {"比亚迪"}};

const std::vector<Record> answers{
    {.query = "蔚来好吗", .platform = "a", .text = "蔚来续航长，蔚来空间大"},
    {.query = "买什么", .platform = "a", .text = "问界，极氪，小鹏。蔚来续航长。"},
    {.query = "买什么", .platform = "b", .text = "问界问界"},
    {.platform = "b", .text = "不知道"}};

}  // namespace

TEST_CASE("the figures follow their definitions") {
  const Measured measured = measure(four_brands, answers);
  CHECK(measured.figure("inclusion_rate") == 0.5);
  CHECK(measured.figure("first_mention_position") == 4.5);
  CHECK(measured.figure("first_mention_percentage").get<double>() == Approx(9.0 / 15 / 2));
  CHECK(measured.figure("depth_coverage") == 0.75);
  CHECK(measured.figure("share_of_voice") == 3.0 / 8);
  CHECK(measured.figure("top1_rate") == 0.25);
  CHECK(measured.figure("top3_rate") == 0.25);
  CHECK(measured.figure("mean_rank") == 2.5);
  CHECK(measured.tallies[0]["question_type"] == "branded");
  CHECK(measured.tallies[1]["question_type"] == "unbranded");
  CHECK(measured.tallies[3].value("question_type", "").empty());
  CHECK(measured.traits["tracked_brands"] == 4);
  CHECK(measured.traits["figures"][4]["by_platform_as"] == "platform_shares");
  CHECK(measure(four_brands, answers, R"({"key_dimensions": ["空间"]})").figure("depth_coverage") ==
        0.5);
}

TEST_CASE("tables rank every brand on the same answers") {
  std::vector<Record> unbranded = answers;
  unbranded[0].query = "买什么";
  const Measured measured = measure(four_brands, unbranded);
  CHECK(measured.tables == Json::parse(R"({
    "brands": [["蔚来", 0.5, 0.375, 0.25, 2.5], ["问界", 0.5, 0.375, 0.5, 1],
               ["极氪", 0.25, 0.125, 0, 2], ["小鹏", 0.25, 0.125, 0, 3]],
    "brands_by_platform": [["蔚来", 1, 0], ["问界", 0.5, 0.5], ["极氪", 0.5, 0], ["小鹏", 0.5, 0]],
    "dimensions": [["续航", 1, 1, null], ["空间", 0.5, 0.5, null]]})"));
  CHECK_THAT(measured.notices, mentions("among 4 tracked brands"));
  CHECK_THAT(measured.notices, mentions("any tracked brand: 3 of 4"));
}

TEST_CASE("a question that names the target does not lift it in the tables") {
  std::vector<Record> records = answers;
  records.push_back({.query = "蔚来好吗", .platform = "c", .text = "蔚来"});
  const Measured measured = measure(four_brands, records);
  CHECK(measured.tables == Json::parse(R"({
    "brands": [["问界", 1, 0.5, 1, 1], ["蔚来", 0.5, 0.16666666666666666, 0, 4],
               ["极氪", 0.5, 0.16666666666666666, 0, 2], ["小鹏", 0.5, 0.16666666666666666, 0, 3]],
    "brands_by_platform": [["问界", 1, 1, null], ["蔚来", 1, 0, null], ["极氪", 1, 0, null],
                           ["小鹏", 1, 0, null]],
    "dimensions": [["续航", 1, 1, null, null], ["空间", 0, 0, null, null]]})"));
  CHECK_THAT(measured.notices, mentions("to unbranded questions naming any tracked brand: 2 of 2"));
  CHECK(measure(four_brands, {answers[0]}).tables["brands"][0] == Json{"蔚来", 1, 1, 1, 1});
}

TEST_CASE("a brand found only for a branded question is not ranked, but keeps its spellings") {
  const Json context = {{"judge", {{"traits", {{"target_brand", "蔚来"}, {"mode", "model"}}}}}};
  const char* const branded = R"({"branded": true, "brands": [
    {"name": "Tesla", "count": 1, "first_position": 0, "spellings": ["Tesla"]}]})";
  const Measured measured = measure_verdicts(
      context, {{.query = "蔚来好吗", .platform = "a", .verdict = branded},
                {.query = "买什么", .platform = "a", .verdict = R"({"brands": []})"}});
  CHECK(measured.tables["brands"].size() == 1);
  CHECK(measured.tables["spellings"] == Json::parse(R"([["Tesla", "Tesla", 1]])"));
}

TEST_CASE("what cannot be known is null") {
  const Measured alone = measure(R"({"target_brand": "蔚来"})", answers);
  CHECK(alone.figure("inclusion_rate") == 0.5);
  for (const char* id :
       {"depth_coverage", "share_of_voice", "top1_rate", "top3_rate", "mean_rank"}) {
    CHECK(alone.figure(id).is_null());
  }
  CHECK(alone.tables["brands"] == Json::parse(R"([["蔚来", 0.5, null, null, null]])"));

  const Measured three =
      measure(R"({"target_brand": "蔚来", "competitor_brands": ["问界", "极氪"]})", answers);
  CHECK(three.figure("top1_rate") == 0.25);
  CHECK(three.figure("top3_rate").is_null());
}

TEST_CASE("a target that is never named gets its near matches") {
  const Measured measured = measure(R"({"target_brand": "理想L9"})", {{.text = "推荐理想"}});
  CHECK(measured.figure("inclusion_rate") == 0);
  CHECK(measured.figure("first_mention_position").is_null());
  CHECK_THAT(measured.notices,
             mentions("No answer names 理想L9. Near matches do occur: 理想 (in 1)"));
}

TEST_CASE("doubtful hits are listed with their context, up to a cap") {
  const Record record{.platform = "a", .text = "它是\n理想选择", .output_id = "o1"};
  const Measured measured = measure(R"({"target_brand": "理想"})", std::vector(250, record));
  CHECK(measured.tables["doubtful"].size() == 200);
  CHECK(measured.tables["doubtful"][0] == Json{"理想", "它是 【理想】选择", 0, "a", "o1"});
  CHECK_THAT(measured.notices, mentions("250, of which 0 counted. The table lists 200"));
}

TEST_CASE("parameters that contradict the judge are refused") {
  CHECK_THROWS_WITH(measure(four_brands, {}, R"({"target_brand": "问界"})"), mentions("蔚来"));
  CHECK_THROWS_WITH(measure(four_brands, {}, R"({"key_dimensions": ["价格"]})"),
                    mentions("续航, 空间"));
  CHECK_THROWS_WITH(PluginHost("metric_brand").create(Json::object()), mentions("target_brand"));
}

TEST_CASE("another kind of verdict fails instead of counting as no mention") {
  PluginHost metric("metric_brand");
  metric.create({{"target_brand", "蔚来"}});
  const auto outcome = metric.measure({{.text = "蔚来", .verdict = R"({"label": "yes"})"}});
  REQUIRE(outcome.failure);
  CHECK_THAT(outcome.failure->what(), mentions("not a brand verdict"));
}

TEST_CASE("property: shares add up to one, and the target's row equals its figures") {
  const std::vector<std::string> words{"蔚来。", "问界。", "极氪。", "小鹏。", "别的。"};
  std::mt19937 random(3);
  for (int round = 0; round < 20; ++round) {
    std::vector<std::string> texts(12, "");
    texts[0] = words[0];
    std::vector<Record> records;
    for (std::string& text : texts) {
      for (auto count = random() % 6; count > 0; --count) text += words[random() % words.size()];
      records.push_back({.platform = random() % 2 == 0 ? "a" : "b", .text = text});
    }
    const Measured measured = measure(four_brands, records);
    double shares = 0;
    for (const Json& row : measured.tables["brands"]) {
      shares += row[2].get<double>();
      if (row[0] != "蔚来") continue;
      CHECK(row == Json{"蔚来", measured.figure("inclusion_rate"),
                        measured.figure("share_of_voice"), measured.figure("top1_rate"),
                        measured.figure("mean_rank")});
    }
    CHECK(shares == Approx(1));
  }
}

TEST_CASE("under the model judge, shares and stances need no list of competitors") {
  const Measured measured = measure_found({{tesla, {"蔚来", {"NIO"}, "recommended"}},
                                           {{"蔚来", {"蔚来"}, "warned_against"}},
                                           {{"蔚来", {}, nullptr}},
                                           {byd}});
  CHECK(measured.figure("share_of_voice") == 0.6);
  CHECK(measured.figure("top3_rate") == 0.75);
  CHECK(measured.figure("recommended_rate") == 0.5);
  CHECK(measured.figure("warned_rate") == 0.5);
  CHECK(measured.tables["brands"][0] == Json{"蔚来", 0.75, 0.6, 0.5, 4.0 / 3, 0.5, 0.5});
  CHECK(measured.tables["spellings"][0] == Json{"蔚来", "NIO", 1});
  CHECK_THAT(measured.notices, mentions("among 3 brands found"));
  CHECK_THAT(measured.notices, mentions("unknown in 1 of the 3 answers"));
  CHECK(measure_found({{{"蔚来", {}, nullptr}}}).figure("recommended_rate").is_null());
  CHECK(measured.traits["figures"].size() == 14);
  CHECK(measure(four_brands, answers).traits["figures"].size() == 12);
}

TEST_CASE("one brand spelt several ways is one brand, under its commonest name") {
  const Found loud{"ＴＥＳＬＡ", {}};
  CHECK(merged({{loud}, {tesla}, {tesla}}) == "Tesla:3");
  CHECK(merged({{tesla}, {tesla_zh}, {tesla_both}}) == "特斯拉:3");
  CHECK(merged({{tesla}, {tesla}, {tesla}, {tesla_both}, {tesla_both}}) == "Tesla:5");
  CHECK(merged({{tesla}, {tesla}, {tesla_both}}, {"特斯拉"}) == "特斯拉:3");
  // Once that is clear, a verdict that lists both names counts the brand once.
  CHECK(merged({{tesla}, {tesla}, {tesla_both}, {tesla_both}, {tesla, tesla_zh}}) == "Tesla:5");
}

TEST_CASE("one bad verdict fuses no brands") {
  const Found bad{"Tesla", {"Tesla", "比亚迪"}};
  CHECK(merged({{bad}, {byd}}, {"Tesla", "比亚迪"}) == "Tesla:1 比亚迪:1");
  CHECK(merged({{bad}, {tesla}, {byd}, {byd}}) == "比亚迪:2 Tesla:2");
  CHECK(merged({{bad}, {tesla, byd}}) == "Tesla:2 比亚迪:1");
  CHECK(merged({{{"EVs", {"Tesla", "比亚迪"}}}, {tesla}, {byd}}) == "Tesla:2 比亚迪:1");
}

TEST_CASE("a name that may be the target is reported, and not merged") {
  const Measured measured = measure_found({{{"蔚来", {"NIO"}}}, {{"NIO", {"NIO"}}}});
  CHECK(measured.figure("inclusion_rate") == 0.5);
  CHECK(measured.tables["brands"][0][1] == 0.5);
  CHECK_THAT(measured.notices, mentions("sharing a spelling with 蔚来: NIO"));
}

TEST_CASE("property: merging loses no mention, and counts no answer twice") {
  const std::vector<std::string> names{"蔚来", "A1", "a 1", "B2", "C3", "D4", "E5"};
  std::mt19937 random(5);
  const auto any_name = [&] { return names[random() % names.size()]; };
  for (int round = 0; round < 60; ++round) {
    Verdicts found{{{"蔚来", {}}}};
    for (int answer = 0; answer < 12; ++answer) {
      auto& brands = found.emplace_back();
      for (auto count = random() % 3; count > 0; --count)
        brands.push_back({any_name(), {any_name()}});
    }
    const Measured measured = measure_found(found, {"B2"});
    double shares = 0;
    double firsts = 0;
    for (const Json& row : measured.tables["brands"]) {
      shares += row[2].get<double>();
      firsts += row[3].get<double>();
      CHECK(row[1] <= 1);
      if (row[0] != "蔚来") continue;
      CHECK(row[1] == measured.figure("inclusion_rate"));
      CHECK(row[2] == measured.figure("share_of_voice"));
      CHECK(row[4] == measured.figure("mean_rank"));
    }
    const auto silent = std::ranges::count(found, 0U, &std::vector<Found>::size);
    CHECK(shares == Approx(1));
    CHECK(firsts == Approx(1 - static_cast<double>(silent) / 13));
  }
}
