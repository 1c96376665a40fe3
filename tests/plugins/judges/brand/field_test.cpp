// Finding the brands that nobody listed. All texts here are synthetic, and 澜栖, 沐岚, 鑫佰利,
// Zentro and Kivora are made up.
#include "common/prose/lexicon.hpp"
#include "common/prose/words.hpp"
#include "support/shared_data.hpp"
#include "verdicts.hpp"

#include <filesystem>
#include <map>
#include <random>
#include <sstream>

using namespace sounding;

namespace {

void check_others(TextsAndNames cases) {
  check_list("other_brands", R"({"target_brand": "泉悦"})", cases);
}

}  // namespace

TEST_CASE("an other brand has every place of its name, from the first") {
  const Json result = verdict({{"target_brand", "泉悦"}},
                              "沐岚最便宜。\n\n1. **泉悦**：省电\n2. **沐岚（MULAN）**：安静");
  CHECK(result["other_brands"] ==
        Json::parse(R"([{"name": "沐岚", "first_position": 0, "spans": [[0, 2], [26, 28]]}])"));
  CHECK(result["rank"] == 1);
}

TEST_CASE("structure shows a brand") {
  check_others(
      {{"## 品牌推荐\n### 1. 澜栖\n- **特点**：省电\n### 2. 德国沐岚\n- **特点**：安静",
        "澜栖 沐岚"},
       {"- **澜栖R6**：主打省电\n- **沐岚 M2**：适合小户型", "澜栖 沐岚"},
       {"| 品牌 | 功效 |\n|-|-|\n| 澜栖 | 养肝护肝 |\n| 沐岚 | 清热降火 |", "澜栖 沐岚"},
       {"| | 泉悦 | 沐岚 |\n|-|-|-|\n| 价格 | 高 | 低 |", "沐岚"},
       {"### 第一梯队：澜栖、沐岚、鑫佰利", "澜栖 沐岚 鑫佰利"},
       {"### Best overall: Zentro\nQuiet.\n### Best value: Kivora X2\nCheap.", "Zentro Kivora"}});
}

TEST_CASE("wording shows a brand") {
  check_others({{"可以考虑泉悦、澜栖和沐岚，都不贵。", "澜栖 沐岚"},
                {"本地品牌（如澜栖、鑫佰利等）更便宜。", "澜栖 鑫佰利"},
                {"也可以联系苏州澜栖装饰工程有限公司，工期稳。", "澜栖装饰"},
                {"Zentro offers a longer warranty.", "Zentro"}});
}

TEST_CASE("labels, advice, products, suppliers and shops are no brands of the field") {
  check_others(
      {{"## 如何选择\n1. **环保等级**：看报告\n2. **售后服务**：问清质保\n3. "
        "**看配料表**：越短越好",
        ""},
       {"1. **泉悦**\n   - **代表产品**：\n     - 澜栖系列\n   - **适合人群**：学生", ""},
       {"## Things to consider\n- **Battery Life**: long\n- **Build Quality**: solid", ""},
       {"欧派和索菲亚都不错，五金采用百隆、海蒂诗。可以在京东、天猫比价。", "欧派 索菲亚"},
       {"1. **泉悦**：温和\n\n**推荐成分**\n1. **玻色因**：主打抗老\n2. **依克多因**：舒缓", ""},
       {"泉悦是国产品牌。\n\n### 缺点\n1. **滤芯贵**：每年600元。\n2. **噪音偏大**：夜间明显。",
        ""},
       {"泉悦是国产品牌。\n\n### 优点\n- **零陈水**：首杯可饮\n- **鲜萃芯**：寿命长", ""},
       {"| 维度 | 泉悦 | 海尔 |\n|-|-|-|\n| 售后 | 慢 | 快 |", "海尔"},
       {"| 考量点 | 泉悦 | 海尔 |\n|-|-|-|\n| 售后 | 慢 | 快 |", "海尔"},
       {"Try 泉悦, LLC.", ""},
       {"没有找到关于蔚来的信息。", ""}});
}

TEST_CASE("the brands that a service is done to are not its field") {
  const std::string text =
      "1. **澜栖汽修**：主打钣金，熟悉特斯拉、比亚迪。\n2. **沐岚养车**：蔚来车主常去。";
  for (const char* question : {"汽车维修哪家好", "哪家好"}) {
    CHECK(names_in(verdict({{"target_brand", "泉悦"}}, text, question), "other_brands") ==
          "澜栖汽修 沐岚养车");
  }
}

TEST_CASE("a well-known brand has one name, in the target's script") {
  check_others({{"电动车可以看Tesla，特斯拉（Tesla）很省电，BYD也行", "特斯拉 比亚迪"}});
  check_list("other_brands", R"({"target_brand": "Zentro"})",
             {{"1. **iPhone 16**\n2. **三星**", "Apple Samsung"}});
  check_list("other_brands", R"({"target_brand": "比亚迪"})", {{"BYD和蔚来", "蔚来"}});
}

TEST_CASE("a tracked model's make is a rival only where the model does not stand for it") {
  check_list("other_brands", R"({"target_brand": "理想L9", "competitor_brands": ["蔚来ES8"]})",
             {{"蔚来ET5和理想L9", "蔚来"}, {"### 蔚来\nES8很大。\n### 理想\nL9很大", ""}});
}

TEST_CASE("the user extends the list, and strikes from it") {
  check_list(
      "other_brands",
      R"({"target_brand": "泉悦", "known_brands": {"好邻居": ["Goodhood"]}, "not_brands": ["Tesla", "沐岚"]})",
      {{"有人用Goodhood，也有人用好邻居", "好邻居"}, {"1. 泉悦\n2. 特斯拉\n3. 沐岚", ""}});
}

TEST_CASE("no spelling of the bundled list belongs to two brands") {
  std::map<std::u32string, std::u32string> owners;
  for (const auto& file :
       std::filesystem::directory_iterator("plugins/common/brands/data/known_brands")) {
    if (file.path().extension() != ".txt") continue;
    std::istringstream lines(testing::read_file(file.path()));
    for (std::string line; std::getline(lines, line);) {
      if (line.empty() || line.starts_with('#') || line.starts_with('[')) continue;
      std::ranges::replace(line, ':', ',');
      const auto names = prose::split_list(line);
      for (const std::string_view name : names) {
        INFO(line);
        const std::u32string brand = prose::key_of(names.front());
        REQUIRE((owners.try_emplace(prose::key_of(name), brand).first->second == brand));
      }
    }
  }
  CHECK(owners.size() > 4000);
}

TEST_CASE("property: in any text, other brands are in order and share no place with another") {
  const std::vector<std::string> pieces{
      "泉悦",   "泉悦R6",   "R6",     "澜栖", "沐岚", "特斯拉", "Model 3", "/Y",  "现代",
      "Zentro", "有限公司", "推荐",   "主打", "品牌", "如",     "等",      "和",  "、",
      "/",      "**",       "\n",     "\n\n", "\n- ", "\n1. ",  "\n## ",   "|",   "\t",
      "：",     "（",       "）",     "，",   "。",   " ",      "“",       "”",   "+2",
      "来源：", "没有找到", "的信息", "北京", "[",    "](x)",   ", ",      "LLC", "续航"};
  testing::PluginHost host("judge_brand");
  host.create(Json::parse(
      R"({"target_brand": "泉悦R6", "competitor_brands": ["特斯拉Model Y", "北京沐岚科技有限公司"], "key_dimensions": ["续航"]})"));
  std::mt19937 random(4);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (auto count = random() % 30; count > 0; --count) text += pieces[random() % pieces.size()];
    INFO(text);
    const Json result = host.judge({{.text = text}}).verdicts.at(0);
    std::vector<int> uses(count_code_points(text));
    for (const char* list : {"brands", "other_brands"}) {
      int previous = -1;
      for (const Json& brand : result.at(list)) {
        REQUIRE(std::exchange(previous, brand.at("first_position")) < brand.at("first_position"));
        for (const Json& span : brand.at("spans")) {
          for (std::size_t at = span[0]; at < span[1]; ++at) REQUIRE(++uses.at(at) == 1);
        }
      }
    }
  }
}
