// What the built plugin finds praised and criticised. All texts and replies here are synthetic.
#include "verdicts.hpp"

#include <random>
#include <vector>

using namespace sounding;

namespace {

const Json two_brands = Json::parse(R"({"target_brand": "青岑", "competitor_brands": ["远岫"],
  "opinions": true, "key_dimensions": ["长续航", "零陈水"], "dimension_keywords": {"长续航": ["续航"]}})");

/// As in "青岑+价格 远岫-售后 青岑?长续航".
std::string opinions_in(const Json& result) {
  std::string list;
  for (const Json& opinion : result.at("opinions")) {
    const Json& polarity = opinion.at("polarity");
    list += (list.empty() ? "" : " ") + opinion.at("brand").get<std::string>() +
            (polarity == "praise"      ? "+"
             : polarity == "criticism" ? "-"
                                       : "?") +
            opinion.at("theme").get<std::string>();
  }
  return list;
}

void check_opinions(TextsAndNames cases, const Json& settings = two_brands) {
  for (const auto& [text, expected] : cases) {
    INFO(text);
    CHECK(opinions_in(verdict(settings, text)) == expected);
  }
}

Json view(const std::string& quote, const std::string& theme, const std::string& polarity) {
  return {{"quote", quote}, {"theme", theme}, {"polarity", polarity}};
}

/// The verdict when a model gives these opinions of 青岑, and none of 远岫.
Json by_model(const std::string& text, const Json& opinions) {
  Json settings = two_brands;
  settings["llm"] = "referee";
  Json brands = Json::array();
  for (const std::string name : {"青岑", "远岫"}) {
    if (text.find(name) == std::string::npos) continue;
    brands.push_back({{"name", name},
                      {"spellings", {name}},
                      {"stance", "named"},
                      {"quote", name},
                      {"opinions", name == "青岑" ? opinions : Json::array()}});
  }
  testing::PluginHost host("judge_brand");
  host.create(settings);
  host.model_replies = {
      {Status::ok, Json{{"brands", brands}, {"dimensions", Json::array()}}.dump()}};
  Json result = host.judge({{.text = text}}).verdicts.at(0);
  CHECK(host.model_questions.size() == 1);
  return result;
}

std::string unknown_in(const Json& result) {
  std::string list;
  for (const Json& one : result.value("unknown_opinions", Json::array()))
    list += one.at("brand").get<std::string>() + ":" + one.at("polarity").get<std::string>() + " ";
  return list;
}

}  // namespace

TEST_CASE("a theme is judged by the word beside it") {
  check_opinions({{"青岑续航长，远岫续航短", "青岑+长续航 远岫-长续航"},
                  {"青岑价格高，性价比高", "青岑-价格 青岑+性价比"},
                  {"青岑续航长空间小", "青岑+长续航 青岑-空间"},
                  {"青岑有出色的做工和较高的知名度", "青岑+做工 青岑+知名度"},
                  {"青岑的设计、做工都很出色", "青岑+设计 青岑+做工"},
                  {"青岑充电时间长", "青岑-充电"},
                  {"青岑故障率低，投诉少", "青岑+质量 青岑+总体评价"},
                  {"青岑售后的完善度有待提升", "青岑-售后"},
                  {"青岑的可靠性有待市场全面检验", "青岑-质量"},
                  {"青岑支持零陈水", "青岑+零陈水"},
                  {"青岑和远岫都很贵", "青岑-价格 远岫-价格"}});
}

TEST_CASE("a key dimension that is not judged is unknown, and another theme is left out") {
  check_opinions({{"青岑续航600公里，售价20万", "青岑?长续航"},
                  {"青岑最高续航700公里", "青岑?长续航"},
                  {"青岑续航600公里。它的续航很扎实。", "青岑+长续航"},
                  {"青岑采用不锈钢材质，有小包装", ""}});
}

TEST_CASE("denials and turns change the polarity") {
  check_opinions({{"青岑续航不算长", "青岑-长续航"},
                  {"首选青岑但不建议买远岫", "青岑+总体评价 远岫-总体评价"},
                  {"青岑不贵", "青岑+价格"},
                  {"青岑不支持快充", "青岑-充电"},
                  {"青岑没有续航焦虑", "青岑+长续航"},
                  {"青岑没有明显的质量问题", "青岑+质量"},
                  {"青岑没有价格优势", "青岑-价格"},
                  {"青岑的动力无续航焦虑", "青岑+长续航"},
                  {"青岑能避免长期使用后引发的安全隐患", ""},
                  {"青岑价格偏高但口碑很好", "青岑-价格 青岑+口碑"},
                  {"青岑很宽敞，不过售后网点不多", "青岑+空间 青岑-售后"}});
}

TEST_CASE("a comparison judges both sides") {
  check_opinions({{"青岑的售后比远岫差", "远岫+售后 青岑-售后"},
                  {"青岑不如远岫宽敞", "远岫+空间 青岑-空间"},
                  {"远岫的续航优于青岑", "青岑-长续航 远岫+长续航"},
                  {"青岑的售后不比远岫差", ""},
                  {"青岑的售后不逊色于远岫", "青岑+售后"},
                  {"青岑的售后与远岫仍有差距", "青岑-售后"},
                  {"青岑很宽敞。另一家的售后略逊于青岑。", "青岑+空间"}});
}

TEST_CASE("conditions, wishes and questions are no opinions") {
  check_opinions({{"如果担心续航短，可以看看青岑", ""},
                  {"青岑适合追求高性价比的用户", ""},
                  {"青岑：\n- 适合人群：预算有限，续航长", ""},
                  {"青岑的售后差吗？", ""},
                  {"买青岑前请确认是否有质量问题", ""},
                  {"青岑很宽敞。\n\n## 选购建议\n\n小厂售后差。", "青岑+空间"}});
}

TEST_CASE("labels and tables give their theme and their tone") {
  check_opinions({{"### 青岑\n- 优点：续航\n- 缺点：售后", "青岑+长续航 青岑-售后"},
                  {"### 青岑\n**缺点：**\n- 颜色只有两种\n- 内饰\n\n**优点：**\n- 空间",
                   "青岑-总体评价 青岑-内饰 青岑+空间"},
                  {"### 青岑\n- 缺点：暂无", ""},
                  {"### 青岑\n- 优缺点：见下文", ""},
                  {"青岑的缺点是颜色少", "青岑-总体评价"},
                  {"续航方面，青岑较短", "青岑-长续航"},
                  {"|品牌|续航|不足|\n|-|-|-|\n|青岑|较短|售后|\n|远岫|700公里|无|",
                   "青岑-长续航 青岑-售后 远岫?长续航"},
                  {"|项目|青岑|远岫|\n|-|-|-|\n|价格|偏高|较低|\n|零陈水|不支持|支持|",
                   "青岑-价格 远岫+价格 青岑-零陈水 远岫+零陈水"}});
}

TEST_CASE("a plain criticism needs no key dimension, and no tracked brand") {
  check_opinions(
      {{"青岑投诉多", "青岑-总体评价"},
       {"不建议购买青岑", "青岑-总体评价"},
       {"青岑有质量问题", "青岑-质量"},
       {"首选青岑但不建议买杂牌", "青岑+总体评价"},
       {"1. **特斯拉**：不建议购买\n2. **比亚迪**：很耐用", "特斯拉-总体评价 比亚迪+质量"}},
      {{"target_brand", "青岑"}, {"opinions", true}});
  check_opinions(
      {{"Norvane has great battery life, but it is pricey.", "Norvane+battery life Norvane-price"},
       {"Norvane is not as reliable as Kivora.", "Norvane-quality"},
       {"Norvane has great low-light performance.", "Norvane+performance"},
       {"Norvane is ideal for those who want a low price.", ""},
       {"### Norvane\n* **Cons:** No remote", "Norvane-overall"}},
      {{"target_brand", "Norvane"}, {"competitor_brands", {"Kivora"}}, {"opinions", true}});
}

TEST_CASE("an answer to a question about the brand need not name it in each section") {
  const std::string sections =
      "青岑有以下几点需要留意。\n\n### 1. 售后\n售后网点少。\n\n### 2. 价格\n价格比远岫高。\n\n"
      "此外，做工一般。\n\n远岫也可以看看。\n\n它的空间很大。";
  CHECK(opinions_in(verdict(two_brands, sections, "青岑有什么缺点？")) ==
        "青岑-售后 远岫+价格 青岑-价格 青岑-做工");
  CHECK(opinions_in(verdict(two_brands, sections, "买什么车？")) == "远岫+价格");
}

TEST_CASE("every one of many brands gets its own opinions") {
  Json settings = {{"target_brand", "青岑"}, {"opinions", true}};
  std::string text;
  std::string expected;
  for (int number = 100; number < 240; ++number) {
    const std::string name = "Kivora" + std::to_string(number);
    settings["competitor_brands"].push_back(name);
    text += "- " + name + (number % 2 == 0 ? "：价格高\n" : "：价格低\n");
    expected += (expected.empty() ? "" : " ") + name + (number % 2 == 0 ? "-价格" : "+价格");
  }
  CHECK(opinions_in(verdict(settings, text)) == expected);
}

TEST_CASE("in any text, each quote is the text at its span, and is of a brand that is named") {
  const std::vector<std::string> pieces{
      "青岑", "远岫",   "续航", "零陈水", "价格", "高", "不",    "不如",  "比", "但",
      "缺点", "缺点是", "：",   "，",     "。",   "、", "\n",    "\n- ",  "|",  "\t",
      "**",   "🚗",     "问题", "没有",   "如果", "1.", " low ", "&amp;", "(",  "?"};
  std::mt19937 chance(21);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  testing::PluginHost host("judge_brand");
  host.create(two_brands);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (auto count = chance() % 30 + 1; count > 0; --count)
      text += pieces[chance() % pieces.size()];
    INFO(text);
    const Json result = host.judge({{.text = text}}).verdicts.at(0);
    const std::string named = names_in(result, "brands") + names_in(result, "other_brands");
    for (const Json& opinion : result.at("opinions")) {
      const Span span{opinion["span"][0], opinion["span"][1]};
      REQUIRE((span.begin < span.end && opinion["quote"] == slice(text, span)));
      REQUIRE(named.find(opinion["brand"].get<std::string>()) != std::string::npos);
    }
  }
}

TEST_CASE("a model's themes are merged, the key dimensions first") {
  const auto theme_for = [](const std::string& wording) {
    return by_model("青岑不太好", Json::array({view("不太好", wording, "criticism")}))["criticised"]
        .at(0);
  };
  CHECK(theme_for("续航里程") == "长续航");
  CHECK(theme_for("Battery Life") == "长续航");
  CHECK(theme_for("售后服务") == "售后");
  CHECK(theme_for("价格偏高") == "价格");
  CHECK(theme_for("性能") == "性能");
  CHECK(theme_for("保温性能") == "保温");
  CHECK(theme_for("保温效果") == "保温");
  CHECK(theme_for("") == "总体评价");
}

TEST_CASE("a model's opinion stands on its quote, and is otherwise unknown") {
  const std::string text = "青岑很**宽敞**。远岫太贵，但比青岑省心。";
  const Json sound = by_model(text, Json::array({view("很宽敞", "空间", "praise"),
                                                 view("比青岑省心", "服务", "criticism")}));
  CHECK(opinions_in(sound) == "青岑+空间 青岑-服务");
  CHECK(sound["opinions"][0]["quote"] == "很**宽敞");
  CHECK(unknown_in(sound).empty());
  CHECK(unknown_in(by_model(text, Json::array())).empty());
  for (const char* quote : {"售后很差", "太贵", "青岑", ""}) {
    const Json result = by_model(text, Json::array({view(quote, "价格", "criticism")}));
    CHECK(opinions_in(result).empty());
    CHECK(unknown_in(result) == "青岑:criticism ");
    CHECK(result.contains("dropped"));
  }
  CHECK(unknown_in(by_model(text, nullptr)) == "青岑:praise 青岑:criticism ");
  CHECK(unknown_in(by_model(text, Json::array({view("很宽敞", "空间", "good")}))) ==
        "青岑:praise 青岑:criticism ");
  // A list that is full may have left the criticism out.
  CHECK(unknown_in(by_model(text, std::vector(10, view("很宽敞", "空间", "praise")))) ==
        "青岑:criticism ");
}
