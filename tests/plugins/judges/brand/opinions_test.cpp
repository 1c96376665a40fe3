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

/// The question names 青岑, so whatever has no owner may be given to it.
void check_branded(TextsAndNames cases) {
  for (const auto& [text, expected] : cases) {
    INFO(text);
    const Json result = verdict(two_brands, text, "青岑怎么样？");
    CHECK(opinions_in(result) == expected);
    CHECK(names_in(result, "other_brands").empty());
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
                  {"青岑很宽敞。另一家的售后略逊于青岑。", "青岑+空间 青岑+售后"}});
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

TEST_CASE("a striking trouble and a faded merit are criticism") {
  check_branded({{"青岑的安全问题比较突出。", "青岑-安全"},
                 {"青岑漏水问题突出", "青岑-质量"},
                 {"青岑的投诉名列前茅", "青岑-总体评价"},
                 {"青岑的质量很突出", "青岑+质量"},
                 {"青岑续航严重缩水", "青岑-长续航"},
                 {"青岑的价格优势不明显", "青岑-价格"},
                 {"青岑的性价比优势不大。", "青岑-性价比"},
                 {"青岑的价格优势正在减弱", "青岑-价格"},
                 {"青岑的价格优势很明显", "青岑+价格"},
                 {"青岑价格不占优势", "青岑-价格"},
                 {"青岑的售后不见得好", ""},
                 {"青岑的售后其实很差", "青岑-售后"},
                 {"青岑无法解决漏水问题", "青岑-质量"},
                 {"青岑 is far from reliable", "青岑-质量"}});
}

TEST_CASE("a fault that is denied, removed or refuted is no criticism") {
  check_branded({{"青岑\n- **缺点**：暂无明显短板", ""},
                 {"青岑\n- 不足：目前未发现明显问题", ""},
                 {"青岑\n- 缺点：没有遥控器", "青岑-总体评价"},
                 {"|品牌|不足|\n|-|-|\n|青岑|暂无明显短板|", ""},
                 {"青岑的短板并不多", ""},
                 {"青岑能去除异味。", ""},
                 {"青岑的异味已经消除", ""},
                 {"青岑有漏水保护，还能防卡顿", ""},
                 {"青岑没有漏水、卡顿", "青岑+质量 青岑+性能"},
                 {"青岑没有公开的自燃事故报道", "青岑+安全"},
                 {"没有迹象表明青岑会跑路", ""},
                 {"青岑不像远岫那么贵。", "青岑+价格"},
                 {"青岑没有远岫贵。", "青岑+价格"},
                 {"青岑不像远岫那么可靠。", "青岑-质量"},
                 {"青岑不如远岫贵", ""},
                 {"青岑的售后并不像网上说的那么差。", ""},
                 {"网传青岑质量差，但经核实这是谣言。", ""},
                 {"网传青岑质量差。经核实，这是谣言。", ""},
                 {"有人说青岑售后差，其实售后很好", "青岑+售后"},
                 {"青岑价格高，但漏水是谣言", "青岑-价格"},
                 {"青岑质量差，这并非谣言", "青岑-质量"}});
}

TEST_CASE("a word that stands for a name has that name's opinions") {
  check_branded({{"青岑和远岫都是国产品牌，前者质量可靠，后者售后较差。", "青岑+质量 远岫-售后"},
                 {"青岑有两种，后者较贵。", ""},
                 {"Unlike 远岫, which is expensive and noisy, 青岑 is reliable.",
                  "远岫-价格 远岫-噪音 青岑+质量"}});
}

TEST_CASE("what is said of another subject, or as general advice, is no brand's") {
  check_branded(
      {{"很多净水器售后差、滤芯贵，而青岑在这方面做得不错。", ""},
       {"青岑服务好。公立医院虽然便宜，但排队时间长，服务差。", "青岑+服务"},
       {"青岑服务好。周边餐厅价格偏贵。", "青岑+服务"},
       {"青岑服务好。沁泽的售后差。", "青岑+服务"},
       {"青岑服务好。种植牙本身价格较高。", "青岑+服务"},
       {"青岑服务好。不要买杂牌，质量差。", "青岑+服务"},
       {"青岑 is reliable. Many purifiers are noisy.", "青岑+质量"},
       {"相比传统机型的高噪音，青岑很安静。", "青岑+噪音"},
       {"老房子隔音差。推荐：\n- 青岑", ""},
       {"青岑整体不错。\n\n### 选购避坑\n- 不要买杂牌，质量差、售后没保障\n- 滤芯贵", ""},
       {"青岑服务好。\n\n### 公立医院\n- 服务差\n\n### 价格\n价格高。", "青岑+服务 青岑-价格"},
       {"|项目|青岑|公立医院|\n|-|-|-|\n|服务|好|差|", "青岑+服务"},
       {"# 选购指南\n## 青岑\n- 注意事项：价格高", "青岑-价格"},
       {"青岑很宽敞。很多用户反映售后差，部分型号噪音大。", "青岑+空间 青岑-售后 青岑-噪音"},
       {"青岑：本身是板材厂，价格亲民", "青岑+价格"},
       {"青岑：传统老牌，质量可靠，同类产品中价格最低", "青岑+质量 青岑+价格"}});
}

TEST_CASE("the items under a title of faults are criticism, and no brands") {
  check_branded(
      {{"青岑是国产品牌。\n\n### 缺点\n1. **滤芯贵**：每年约600元。\n2. **噪音偏大**：夜间明显。",
        "青岑-价格 青岑-噪音"},
       {"青岑的主要问题：\n1. 滤芯成本\n2. 售后", "青岑-价格 青岑-售后"},
       {"据反馈，青岑的主要问题如下：\n\n1. **滤芯成本**\n   - 一年800元\n2. **售后**\n   - "
        "要等一周",
        "青岑-价格 青岑-售后"},
       {"青岑有以下不足：\n\n### 1. 售后\n要等一周。\n\n### 2. 内饰\n全是塑料。\n\n### 3. 总结\n"
        "看个人。",
        "青岑-售后 青岑-内饰"},
       {"1. **青岑**\n\n**缺点：**\n- 售后\n\n2. **远岫**", "青岑-售后"},
       {"| 维度 | 青岑 | 远岫 |\n|---|---|---|\n| 售后 | 响应慢 | 响应快 |",
        "青岑-售后 远岫+售后"}});
}

TEST_CASE("the common complaints of other trades are found") {
  check_branded({{"青岑退费难，还诱导消费。", "青岑-退款 青岑-销售方式"},
                 {"青岑经常宕机，数据丢失过。", "青岑-质量"},
                 {"青岑不便宜", "青岑-价格"},
                 {"不少宝宝喝青岑后便秘、上火，奶粉难溶解。", "青岑-副作用 青岑-易用性"},
                 {"宝宝便秘、上火，可以喝青岑。", ""},
                 {"青岑能缓解便秘，容易上火的人也能喝。", ""}});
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
      "青岑", "远岫",   "续航", "零陈水", "价格", "高",   "不",    "不如",   "比", "但",
      "缺点", "缺点是", "：",   "，",     "。",   "、",   "\n",    "\n- ",   "|",  "\t",
      "**",   "🚗",     "问题", "没有",   "如果", "1.",   " low ", "&amp;",  "(",  "?",
      "很多", "后者",   "网传", "谣言",   "优势", "那么", "建议",  "\n### ", "而", " which "};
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
