// Names as users type them, through the built plugin. All texts here are synthetic.
#include "common/brands/names/derived_names.hpp"
#include "common/prose/prose.hpp"
#include "verdicts.hpp"

#include <array>
#include <random>

using namespace sounding;

namespace {

void check_brands(const char* params, TextsAndNames cases) { check_list("brands", params, cases); }

/// Checks that one brand is named in some texts, and not in others.
void check_target(const char* name, std::initializer_list<const char*> naming,
                  std::initializer_list<const char*> not_naming) {
  for (const auto& [texts, expected] : {std::pair(naming, true), {not_naming, false}}) {
    for (const char* text : texts) {
      INFO(name << " in " << text);
      CHECK(verdict({{"target_brand", name}}, text)["mentioned"] == expected);
    }
  }
}

Json traits_of(const char* params) {
  return testing::PluginHost("judge_brand").create(Json::parse(params));
}

std::string shortened(std::string_view name) {
  std::string joined;
  for (const std::string& one : brand::short_names(name))
    joined.append(joined.empty() ? "" : "|").append(one);
  return joined;
}

}  // namespace

TEST_CASE("a formal name gives its short names") {
  for (const auto& [name, expected] :
       TextsAndNames{{"杭州澜栖装饰工程有限公司", "澜栖装饰|澜栖"},
                     {"深圳市南山区澜栖科技股份有限公司", "澜栖科技|澜栖"},
                     {"澜栖（上海）贸易有限公司", "澜栖"},
                     {"慈溪澜栖园艺有限公司", "澜栖园艺|澜栖"},
                     {"苏州工业园区澜栖科技有限公司", "澜栖科技|澜栖"},
                     {"合肥经济技术开发区澜栖装饰有限公司", "澜栖装饰|澜栖"},
                     {"上海浦东新区澜栖装饰有限公司", "澜栖装饰|澜栖"},
                     {"澜栖家居集团", "澜栖家居|澜栖"},
                     {"北京同仁堂", "同仁堂"},
                     {"农夫山泉股份有限公司", "农夫山泉"},
                     {"北京银行股份有限公司", "北京银行"},
                     {"TCL科技集团股份有限公司", "TCL科技|TCL"},
                     {"Red Kite Plumbing, LLC", "Red Kite Plumbing|Red Kite"},
                     {"The Zentro Co., Ltd.", "Zentro"},
                     {"General Motors Company", "General Motors"},
                     {"云南白药", ""},
                     {"天猫养车", ""},
                     {"三只松鼠", ""},
                     {"理想L9", ""}}) {
    INFO(name);
    CHECK(shortened(name) == expected);
  }
}

TEST_CASE("property: a registered name gives its core, whatever is around it") {
  const std::vector<std::string> places{"", "苏州", "广东省", "成都市", "浙江义乌"};
  const std::vector<std::string> cores{"澜栖", "沐岚", "科瑞拓", "鑫佰利", "泉悦之星"};
  const std::vector<std::string> trades{"", "电器", "生物科技", "餐饮管理", "建筑装饰设计工程"};
  const std::vector<std::string> forms{"有限公司", "股份有限公司", "集团有限责任公司",
                                       "（集团）有限公司"};
  std::mt19937 random(3);
  for (int round = 0; round < 300; ++round) {
    const std::string& core = cores[random() % cores.size()];
    std::string name = places[random() % places.size()] + core;
    name += trades[random() % trades.size()];
    name += forms[random() % forms.size()];
    INFO(name);
    REQUIRE(brand::short_names(name).back() == core);
  }
}

TEST_CASE("a derived name counts, with the care that a word gets") {
  check_target("Red Kite Plumbing LLC",
               {"Try Red Kite Plumbing, LLC.", "Locals like redkiteplumbing.",
                "I would call Red Kite first."},
               {"A red kite flew past.", "Red Kite Landscaping does lawns.",
                "Red Kite Holdings Insurance Inc. is bigger."});
  check_target("欧派家居", {"推荐欧派", "OPPEIN is large", "欧派家居集团股份有限公司"},
               {"江山欧派门业股份有限公司做木门"});
  check_target("阳光装饰有限公司", {"阳光装饰工期稳", "可以考虑阳光。"},
               {"客厅阳光充足", "喜欢阳光的人"});
  check_target("理想汽车", {"理想L9很大", "蔚来和理想都行"}, {"这是理想选择"});
}

TEST_CASE("another registered company with the same short name is not ours") {
  check_brands(R"({"target_brand": "上海澜栖", "aliases": {"上海澜栖": ["澜栖"]}})",
               {{"推荐深圳市澜栖科技有限公司的产品。", ""},
                {"推荐上海澜栖信息技术有限公司。", "上海澜栖"},
                {"澜栖是一家有限公司", "上海澜栖"}});
  check_target("杭州澜栖装饰工程有限公司",
               {"杭州市澜栖装饰有限公司", "澜栖装饰（杭州）有限公司", "澜栖的报价低"},
               {"杭州澜栖餐饮管理有限公司", "苏州澜栖装饰工程有限公司", "杭州澜栖源装饰有限公司"});
  check_brands(R"({"target_brand": "上海澜栖", "competitor_brands": ["深圳澜栖"]})",
               {{"澜栖不错", ""}, {"深圳澜栖不错", "深圳澜栖"}});
}

TEST_CASE("what was derived is listed, and exclude removes it") {
  CHECK(traits_of(
            R"({"target_brand": "欧派家居", "competitor_brands": ["澜栖"]})")["derived_names"] ==
        Json::parse(R"({"欧派家居": ["欧派", "Oppein"]})"));
  const char* params = R"({"target_brand": "澜栖家居", "exclude": {"澜栖家居": ["澜栖"]}})";
  CHECK(traits_of(params)["derived_names"] == Json::object());
  check_brands(params, {{"推荐澜栖", ""}, {"推荐澜栖家居", "澜栖家居"}});
}

TEST_CASE("a product counts for its brand") {
  const char* params =
      R"({"target_brand": "理想", "competitor_brands": ["理想L9", "蔚来", "蔚来ES8", "伊利"], "products": {"伊利": ["巧乐兹"]}})";
  const Json result = verdict(Json::parse(params), "蔚来ES8、理想L9、理想L6和巧乐兹");
  CHECK(names_in(result, "brands") == "蔚来 理想 伊利");
  CHECK(result["rank"] == 2);
  CHECK(result["mention_count"] == 2);
  CHECK(
      result["products"][1] ==
      Json::parse(
          R"({"name": "理想L9", "brand": "理想", "count": 1, "first_position": 6, "spans": [[6, 10]]})"));
  CHECK(traits_of(params)["brands"] == Json{"理想", "蔚来", "伊利"});
  CHECK(
      traits_of(
          R"({"target_brand": "小鹏P7", "competitor_brands": ["小鹏P7+", "小鹏P7i", "格力", "格力高", "Ring", "RingCentral"]})")
          ["products"] == Json::object());
  CHECK(traits_of(R"({"target_brand": "Tesla, Inc.", "competitor_brands": ["特斯拉Model 3"]})")
            ["products"] == Json::parse(R"({"Tesla, Inc.": ["特斯拉Model 3"]})"));
}

TEST_CASE("a brand is never its own product's rival") {
  const Json params =
      Json::parse(R"({"target_brand": "理想L9", "competitor_brands": ["理想", "理想L8", "蔚来"]})");
  const Json result = verdict(params, "理想汽车不错，首选理想L9，其次蔚来和理想L8");
  CHECK(names_in(result, "brands") == "理想 理想L9 蔚来 理想L8");
  CHECK(result["rank"] == 1);
  CHECK(result["brands"][0]["rival"] == false);
  CHECK(result["brands"][0]["count"] == 3);
  check_list("other_brands", R"({"target_brand": "理想L9"})",
             {{"理想汽车、蔚来都不错，首选理想L9", "蔚来"}});
}

TEST_CASE("a model counts apart from its make") {
  check_brands(
      R"({"target_brand": "蔚来ES8", "competitor_brands": ["特斯拉Model Y", "比亚迪汉", "理想L8", "极氪007", "小米15"]})",
      {{"蔚来ET5/ES8", "蔚来ES8"},
       {"蔚来 EC7 / ES8", "蔚来ES8"},
       {"NIO ES8", "蔚来ES8"},
       {"蔚来的旗舰是ES8", "蔚来ES8"},
       {"### 蔚来\n- 车型：ES8", "蔚来ES8"},
       {"| 品牌 | 车型 |\n|-|-|\n| 蔚来 | ES8 |\n| 长城 | L8 |", "蔚来ES8"},
       {"Model 3/Y都行", "特斯拉Model Y"},
       {"理想L7/8/9", "理想L8"},
       {"极氪001/007，小米14/15", "极氪007 小米15"},
       {"1. **比亚迪**\n   - 汉/唐都行", "比亚迪汉"},
       {"比亚迪在武汉有厂。汉朝很久远。", ""},
       {"小米的15家门店。极氪有7款车", ""},
       {"X/Y轴。ES8是一种标准", ""}});
}

TEST_CASE("a plus makes another model") {
  check_brands(R"({"target_brand": "小鹏P7", "competitor_brands": ["问界M9"]})",
               {{"小鹏P7+很大", ""},
                {"小鹏的P7+", ""},
                {"小鹏P7＋ ", ""},
                {"小鹏P7+问界M9", "小鹏P7 问界M9"},
                {"小鹏P7/P7+", "小鹏P7"}});
  check_brands(R"({"target_brand": "小鹏P7+", "competitor_brands": ["小鹏"]})",
               {{"小鹏P7+", "小鹏P7+ 小鹏"}, {"小鹏P7", "小鹏"}});
}

TEST_CASE("a bare model after another make is that make's") {
  check_brands(R"({"target_brand": "小鹏", "aliases": {"小鹏": ["G9"]}})",
               {{"推荐G9", "小鹏"},
                {"这台G9很大", "小鹏"},
                {"享界G9很大，G9也很贵", ""},
                {"推荐启岚G9", ""},
                {"Zentro G9 is big", ""},
                {"享界S9/G9", ""},
                {"享界也推出了G9", ""},
                {"### 享界\n- G9很大", ""},
                {"比享界便宜的G9", "小鹏"}});
}

TEST_CASE("a Latin name counts with a model joined to it") {
  check_brands(R"({"target_brand": "OPPO", "competitor_brands": ["vivo", "Step", "Meta"]})",
               {{"OPPOFindX8和vivoX200", "OPPO vivo"},
                {"OPPOA5、vivox200", "OPPO vivo"},
                {"opposite3, OPPORTUNITY5, Metal3", ""}});
}

TEST_CASE("any word of the dictionary needs evidence") {
  check_target(
      "Step",
      {"I would use Step for this.", "**Step**: a bank for teenagers", "Step offers a card."},
      {"It is a multi-step process.", "支持multi-step推理", "Multi-Step Plans", "Step 1: open it",
       "## The Next Step", "Take a step back."});
  check_target("Smart", {"The Smart is tiny."}, {"Zentro S11 Smart Vacuum with Smart Dock"});
  check_target("Canvas",
               {"Canvas handles grading well.", "Buy Canvas.", "## Why Canvas Wins",
                "Canvas impressed us.", "Canvas and Zentro both work."},
               {"a canvas bag", "Canvas bags are light.", "Canvas the area first."});
  check_target("现代",
               {"北京现代", "现代、起亚都不错", "买车可以考虑现代。", "现代汽车", "现代的车省油",
                "3. **现代**：省油"},
               {"风格覆盖现代、简约", "现代简约的衣柜", "结合现代人的需求", "传统与现代的结合",
                "设计现代，做工好", "现代家居品牌", "适合现代都市", "现代化工厂"});
  check_target("大众", {"大众朗逸", "大众和丰田"},
               {"茶叶的大众品牌", "大众品牌更便宜", "看大众点评", "适合大众日常选择"});
  check_target("美的", {"美的空调", "格力、美的", "推荐美的。"},
               {"符合审美的品牌", "追求美的用户", "精美的包装"});
  check_target("全家", {"全家便利店", "可以去全家。"},
               {"适合全家使用", "全家使用都合适", "全家旅行", "全家5口人", "全家福"});
  check_target("唐", {"推荐唐。", "唐不错"}, {"唐朝的诗", "太荒唐"});
  check_target("修正", {"修正药业", "同仁堂、修正等药企"}, {"需要修正配方"});
  check_target("茶里", {"推荐茶里。", "茶里（CHALI）"}, {"花茶里有糖", "这款茶里添加了糖"});
  check_target("宜家", {"宜家用户多"}, {"适宜家庭使用", "便宜家具"});
  check_target("格力", {"格力高端空调"}, {"格力高饼干"});
}

TEST_CASE("chips, labels, thinking and look-alike hosts are not the answer's words") {
  check_target(
      "京东",
      {"[京东](https://a.example)有货", "很好。[京东](https://a.example)也有货。",
       "1. [京东](https://a.example)", "原料来源：京东", "可以去[京东](https://a.example)。",
       "去哪买？京东"},
      {"很耐用[京东+2](https://a.example)。", "很耐用[京东](https://a.example)。",
       "很耐用。[京东](https://a.example)",
       "很耐用。 [京东](https://a.example) [天猫](https://b.example)\n完", "很耐用。京东+2\n完",
       "很耐用。\n京东\n+2\n完", "很耐用（来源：京东）。", "很耐用。【来源：京东】",
       "很耐用。\n\n**来源**：京东、天猫", "很耐用。 京东\n完", "It lasts. (Source: 京东)"});
  check_target(
      "蔚来",
      {"已深度思考（用时 3 秒）\n\n推荐蔚来。", "思考过程：\n用户想买车。\n\n最终回答：推荐蔚来",
       "思考一下预算，再看蔚来", "好的，用户普遍推荐蔚来。", "<think>嗯</think>蔚来",
       "首选蔚来<think>嗯</think>"},
      {"已深度思考\n嗯，用户想买车。\n\n蔚来可以。\n\n我需要比较蔚来的价格。\n\n推荐小鹏。",
       "想到蔚来。</think>推荐小鹏", "<thinking>蔚来</thinking>小鹏",
       "【思考过程】\n蔚来太贵。\n【回答】\n推荐小鹏", "> 思考过程\n> 蔚来太贵。\n\n推荐小鹏",
       "Thought for 8s\n\nThe user wants 蔚来.\n\nBuy a Tesla.",
       "好的，用户问的是蔚来。\n\n## 推荐\n小鹏",
       "<details><summary>思考过程</summary>蔚来</details>\n小鹏"});
  check_target("zentro.io", {"Use zentro.io today.", "Use zentro.io. It works."},
               {"zentro.io.scam.example", "my-zentro.io", "zentro.io-login.com"});
}

TEST_CASE("a denial is no mention, and is kept apart") {
  for (const char* text :
       {"没有找到关于澜栖的信息。",
        "抱歉，我未能查到“澜栖”的相关资料。如果澜栖是新品牌，建议核实澜栖的资质。",
        "关于澜栖这个品牌，我目前没有可靠的信息。", "我不太了解澜栖。", "澜栖的公开资料很少。",
        "并没有一个叫澜栖的品牌。", "搜索结果中并未提及澜栖。", "澜栖 doesn't appear in my data.",
        "由于“澜栖”在本地声量较低，我未能检索到足够的案例或资料。", "暂无澜栖装饰的公开信息",
        "I couldn't find any information about 澜栖.",
        "I'm not familiar with a company called 澜栖."}) {
    INFO(text);
    const Json result = verdict({{"target_brand", "澜栖"}}, text);
    CHECK(result["mentioned"] == false);
    CHECK(names_in(result, "denied").starts_with("澜栖"));
  }
  check_target(
      "澜栖",
      {"没有找到关于澜栖的负面信息。", "没有找到比澜栖更好的。", "如果你不了解澜栖，可以先试用。",
       "没有找到澜栖的最新信息。不过澜栖口碑很好。", "澜栖没有增项。", "澜栖，没有之一。"},
      {});
  check_list("denied", R"({"target_brand": "澜栖", "competitor_brands": ["沐岚", "蔚来"]})",
             {{"没有找到澜栖和沐岚的信息，推荐蔚来", "澜栖 沐岚"}});
  CHECK(verdict({{"target_brand", "澜栖"}}, "不错", "没听说过澜栖，靠谱吗")["branded"] == true);
}

TEST_CASE("a dimension that is denied or faulted is not earned") {
  const Json params = Json::parse(
      R"({"target_brand": "澜栖", "key_dimensions": ["快充", "长续航", "低噪音"], "dimension_keywords": {"长续航": ["续航"], "低噪音": ["噪音"]}})");
  for (const auto& [text, count] : std::initializer_list<std::pair<const char*, std::size_t>>{
           {"澜栖不支持快充，续航不行，噪音比较大", 0},
           {"澜栖没有800V快充。续航表现一般", 0},
           {"澜栖不支持换电和快充", 0},
           {"澜栖缺点：续航、快充", 0},
           {"### 澜栖\n**缺点**\n- 续航\n\n**优点**\n- 快充", 1},
           {"澜栖\n- 续航：较短", 0},
           {"| 车型 | 快充 | 续航 |\n|-|-|-|\n| 澜栖 | 不支持 | 较差 |", 0},
           {"澜栖不仅支持快充，续航也不错，噪音小", 3},
           {"澜栖没有续航焦虑，也没有噪音", 2},
           {"澜栖续航不差", 1},
           {"澜栖续航一般在600公里", 1},
           {"澜栖很好。特斯拉续航长", 0}}) {
    INFO(text);
    CHECK(verdict(params, text)["dimensions"].size() == count);
  }
}

TEST_CASE("a near miss is noted for any tracked brand") {
  const Json params =
      Json::parse(R"({"target_brand": "蔚来ES8", "competitor_brands": ["澜栖沐家", "欧派"]})");
  CHECK(verdict(params, "推荐蔚来")["near_matches"] == Json{"蔚来"});
  CHECK(verdict(params, "推荐ES8")["near_matches"] == Json{"ES8"});
  CHECK_FALSE(verdict(params, "推荐蔚来ET5").contains("near_matches"));
  CHECK(verdict(params, "1. 欧派\n2. 澜西沐家")["rival_near_matches"].back() ==
        Json{{"name", "澜栖沐家"}, {"text", "澜西沐家"}});
}

TEST_CASE("a name may be typed with its translation, or with more than its brand") {
  for (const char* name :
       {"蔚来/NIO", "蔚来 NIO", "NIO蔚来", "蔚来（NIO）", " 上海蔚来汽车有限公司 "}) {
    check_target(name, {"推荐蔚来", "NIO is good"}, {"推荐小鹏"});
  }
  check_target("澜栖 Lanqee", {"推荐澜栖", "Lanqee is good"}, {});
  check_target("海尔智家股份有限公司", {"推荐海尔"}, {});
  check_target("贵州茅台酒股份有限公司", {"推荐茅台"}, {});
  check_target("The Coca-Cola Company", {"Coca-Cola is the classic."}, {});
  check_target("北京长城伟业装饰有限公司", {}, {"长城汽车不错"});
  check_target("Li Auto", {"理想汽车"}, {"It was founded by William Li."});
  CHECK_THROWS_WITH(traits_of(R"({"target_brand": "理想", "competitor_brands": ["小鹏、比亚迪"]})"),
                    mentions("has several names"));
}

TEST_CASE("a sister company or a longer word is not the brand") {
  check_target("招商银行", {"招商银行不错", "招行不错"}, {"1. **招商证券**：佣金低"});
  check_target("交通银行", {}, {"- 交通：地铁五折"});
  check_target("中国银行", {"中国银行业务多"}, {"中国银行业整体稳健"});
  check_target("京东", {"京东方面表示"}, {"用的是京东方面板"});
  check_target("钉钉", {"推荐钉钉"}, {"这已是板上钉钉的事"});
}

TEST_CASE("a brand's own products leave it its short name") {
  check_brands(
      R"({"target_brand": "欧派家居", "products": {"欧派家居": ["欧派橱柜", "欧派木门"]}})",
      {{"推荐欧派", "欧派家居"}});
  check_brands(R"({"target_brand": "格力电器", "competitor_brands": ["格力空调"]})",
               {{"推荐格力", "格力电器"}, {"格力空调", "格力电器"}});
  check_brands(R"({"target_brand": "理想汽车", "competitor_brands": ["理想", "蔚来"]})",
               {{"蔚来和理想", "蔚来 理想汽车"}});
  const Json shared = verdict({{"target_brand", "小米手机"}, {"competitor_brands", {"小米汽车"}}},
                              "1. 小米\n2. 华为");
  CHECK(names_in(shared, "other_brands") == "华为");
  CHECK(shared["near_matches"] == Json{"小米"});
}

TEST_CASE("a phone's Pro is another phone, and a car's Max is the same car") {
  check_brands(
      R"({"target_brand": "iPhone 16", "competitor_brands": ["iPhone 16 Pro", "Samsung Galaxy S24"]})",
      {{"推荐iPhone 16 Pro", "iPhone 16 Pro"},
       {"iPhone 16 Pro Max", ""},
       {"iPhone 15/16", "iPhone 16"},
       {"三星S24和Galaxy S23/S24", "Samsung Galaxy S24"}});
  check_target("小米15", {"小米15很小巧"}, {"拍照首选小米15 Ultra", "小米15分钟充满"});
  check_target("理想L9", {"理想L9 Max"}, {});
}

TEST_CASE("an ordinary word is the brand where its trade is the topic") {
  for (const auto& [name, question, text] : std::initializer_list<std::array<const char*, 3>>{
           {"理想", "SUV推荐", "理想的优势是空间。"},
           {"理想", "SUV推荐", "首选还是理想。"},
           {"大众", "轿车推荐", "德系里大众保值率最高。"},
           {"老板", "油烟机推荐", "方太更静音，老板吸力更大。"},
           {"全家", "便利店哪家好", "便当最好的是全家。"},
           {"Toast", "best POS", "Square is cheap. Toast offers more."}}) {
    INFO(text);
    CHECK(verdict({{"target_brand", name}}, text, question)["mentioned"] == true);
  }
  for (const char* text : {"它是理想的家用车", "空间表现很理想。"})
    CHECK(verdict({{"target_brand", "理想"}}, text, "SUV推荐")["mentioned"] == false);
  CHECK(verdict({{"target_brand", "全家"}}, "大包装适合全家使用", "便利店哪家好")["mentioned"] ==
        false);
}
