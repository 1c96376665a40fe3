// The matcher and the dimension rule on their own. All texts here are synthetic.
#include "common/brands/dimensions/dimensions.hpp"
#include "common/brands/matching/matcher.hpp"
#include "common/prose/words.hpp"
#include "support/catch.hpp"

#include <random>

using namespace sounding;
using brand::Brand;

namespace {

/// "理想L9=Li L9, 蔚来" is two brands, the first with an alias.
std::vector<Brand> brands_of(std::string_view list) {
  std::vector<Brand> brands;
  for (const std::string_view item : prose::split_list(list)) {
    const std::size_t sign = item.find('=');
    Brand& brand = brands.emplace_back(Brand{{std::string(item.substr(0, sign))}});
    if (sign != item.npos) brand.aliases.emplace_back(item.substr(sign + 1));
  }
  return brands;
}

/// The stored text of each mention, joined by "|".
std::string found(const std::vector<Brand>& brands, std::string_view text) {
  prose::Prose prose;
  prose.read(text);
  brand::Matcher matcher(brands);
  std::string joined;
  for (const brand::Mention& mention : matcher.find(prose).mentions) {
    joined.append(joined.empty() ? "" : "|").append(slice(text, prose.span_of(mention.range)));
  }
  return joined;
}

/// The dimensions said of each of two brands: "空间/续航".
std::string said(std::string_view text, std::string_view names = "理想L9, 蔚来ES8") {
  const std::vector<brand::Dimension> dimensions{{"空间", {"空间", "roomy"}},
                                                 {"续航", {"续航", "range"}}};
  prose::Prose prose;
  prose.read(text);
  brand::Matcher matcher(brands_of(names));
  brand::DimensionFinder finder(dimensions);
  const auto& hits = matcher.find(prose).mentions;
  std::string result;
  for (const std::uint32_t brand : {0U, 1U}) {
    const std::vector<bool>& flags = finder.find(prose, hits, brand);
    for (const std::size_t index : {0U, 1U}) result += flags[index] ? dimensions[index].name : "";
    if (brand == 0) result += '/';
  }
  return result;
}

struct Case {
  const char* brands;
  const char* text;
  const char* expected;
};

void check(std::initializer_list<Case> cases) {
  for (const auto& [brands, text, expected] : cases) {
    INFO(text);
    CHECK(found(brands_of(brands), text) == expected);
  }
}

void check_said(std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [text, expected] : cases) {
    INFO(text);
    CHECK(said(text) == expected);
  }
}

template <class Item>
const Item& pick(const std::vector<Item>& items, std::mt19937& random) {
  return items[random() % items.size()];
}

}  // namespace

TEST_CASE("a name is a whole word and a whole model number") {
  check({{"Chase, Ring, LI", "Purchases, monitoring and a polished finish", ""},
         {"Qwen", "Try Qwen3.5或Qwen模型", "Qwen|Qwen"},
         {"Qwen3", "Qwen3.5, then Qwen3.", "Qwen3"},
         {"理想L9", "理想L90、理想L9S和理想L9Max", "理想L9"},
         {"理想L9", "理想L9¹、理想L9①、**理想L9**2025款、理想L9[1]", "理想L9|理想L9|理想L9|理想L9"},
         {"001", "A001 2001 1.001 极氪001", "001"},
         {"Tesla, Arlo", "Tesla's cars, two Teslas, Arlo™", "Tesla|Teslas|Arlo"},
         {"问界", "访问界面之后再看问界", "问界"},
         {"汉", "武汉的汉字。比亚迪的汉EV", "汉"},
         {"58", "58、赶集", "58"}});
}

TEST_CASE("nested and touching names are one mention") {
  check({{"小米=小米汽车", "小米汽车很火", "小米汽车"},
         {"问界=AITO", "AITO问界，问界问界", "AITO问界|问界|问界"},
         {"Google=Pixel", "Google Pixel 9", "Google Pixel"},
         {"理想, 理想L9", "理想L9和理想L90", "理想L9|理想"}});
}

TEST_CASE("spacing, width, case, accents and traditional forms do not matter") {
  check({{"理想L9", "理想 L9，理想Ｌ９，理想\u00a0l9，理想-L9，理\u200b想L9",
          "理想 L9|理想Ｌ９|理想\u00a0l9|理想-L9|理\u200b想L9"},
         {"极氪007GT", "極氪007 GT", "極氪007 GT"},
         {"蔚來", "蔚来与蔚來", "蔚来|蔚來"},
         {"比亚迪海豹", "比亚迪 海豹", "比亚迪 海豹"},
         {"De'Longhi", "De’Longhi, DeLonghi, Delonghi, De Longhi",
          "De’Longhi|DeLonghi|Delonghi|De Longhi"},
         {"Loreal, Levis", "L'Oréal and Levi's", "L'Oréal|Levi's"},
         {"Toteme", "Totême or Tote\u0302me", "Totême|Tote\u0302me"},
         {"Nestle, Strauss", "Nestle\u0301 STRAUß", "Nestle\u0301|STRAUß"},
         {"Dr. Martens, ID.4", "Dr Martens, ID4", "Dr Martens|ID4"},
         {"Briggs & Riley", "Briggs&Riley, Briggs and Riley", "Briggs&Riley|Briggs and Riley"},
         {"かっぱ", "がっぱ か\u3099っぱ かっぱ", "かっぱ"},
         {"ガスト", "ｶﾞｽﾄ カスト", "ｶﾞｽﾄ"}});
}

TEST_CASE("closing or opening a gap makes no name out of other words") {
  check({{"Model S", "Other models, this model's range, the Model S", "Model S"},
         {"Arlo", "ar lo", ""},
         {"蔚来", "蔚 来", ""},
         {"远岚Pro", "远岚\nPro，远岚。Pro，远岚. Pro，远岚\tPro", ""},
         {"GPT-3.5", "GPT-35 GPT 3.5", "GPT 3.5"}});
}

TEST_CASE("Markdown is read as it is shown") {
  check({{"AT&T", R"(AT\&T, AT&amp;T, AT&#38;T)", R"(AT\&T|AT&amp;T|AT&#38;T)"},
         {"理想L9", "**理想**L9，**理想L9：**空间，<b>理想</b>L9", "理想**L9|理想L9|理想</b>L9"},
         {"Vercel", "[Vercel](https://vercel.com/a_(vercel)) _Vercel_ `Vercel` <Vercel>",
          "Vercel|Vercel|Vercel|Vercel"},
         {"Vercel", "A host ([Vercel](https://example.com)) or [Vercel][1]", "Vercel|Vercel"}});
}

TEST_CASE("addresses, sources and thinking name nobody") {
  check(
      {{"Vercel",
        "https://vercel.com/x, www.vercel.com, [vercel.com](x), hi@vercel.com, "
        "example.com/vercel <https://vercel.app> ![Vercel](logo.png)",
        ""},
       {"Vercel",
        "Good. ([Vercel][1], [Vercel Docs][2]) Fast. ([Vercel](x))\n\n"
        "[1]: https://example.com \"Why Vercel\"\n[^2]: Vercel Docs",
        ""},
       {"蔚来",
        "<think>蔚来？</think>见 https://example.com/item/蔚来 。\n\n**参考资料：**\n1. 蔚来发布会",
        ""},
       {"蔚来", "见https://example.com/a蔚来很好。\n\n来源：\n- 蔚来官网\n\n总之选蔚来",
        "蔚来|蔚来"},
       {"Booking.com", "Use Booking.com, not https://booking.com/a or my.booking.com",
        "Booking.com"},
       {"Tesla", "I like Tesla.It is fast", "Tesla"}});
}

TEST_CASE("an ordinary word is no brand") {
  check({{"理想", "这是理想选择。数据偏\"理想\"，效果不太理想，找到理想的车，处理想法", ""},
         {"理想", "它是家用的理想之选，能保持理想胎压，這是最理想的", ""},
         {"理想, 蔚来", "续航不理想，蔚来更好", "蔚来"},
         {"大众", "适合大众家庭，设计很大众化，符合大众预期", ""},
         {"小米", "早餐喝小米粥。取小米100克，加红枣", ""},
         {"美的", "完美的体验", ""},
         {"Made In", "Made in the USA. Pans made in Italy. Made In China", ""},
         {"Ring", "The phone will ring. Best Ring Light. Rings", ""},
         {"Nothing, Discover, Away", "Nothing beats it. Discover the rest, right away.", ""},
         {"LI, On", "li is on. On balance, a Carry-On. On-ear", ""}});
}

TEST_CASE("the same word is the brand where it is used as one") {
  check({{"理想", "投诉远少于理想", "理想"},
         {"理想", "在选择理想前", "理想"},
         {"理想", "我的理想L9表现理想", "理想"},
         {"理想", "理想选择了增程。理想的销量高。理想空间大", "理想|理想|理想"},
         {"理想, 蔚来", "比较理想、蔚来", "理想|蔚来"},
         {"大众", "超过大众、丰田", "大众"},
         {"小米", "小米的生态，小米14", "小米|小米"},
         {"美的", "推荐美的空调", "美的"},
         {"Made In", "**Made In** pans last. I like Made In.", "Made In|Made In"},
         {"Made In", "Made In cookware lasts. Made in small batches.", "Made In"},
         {"Ring", "Ring offers more, if you use Ring devices. is a ring doorbell ok",
          "Ring|Ring|ring"},
         {"Away, Chase", "**Away The Carry-On**. It gives Chase the edge", "Away|Chase"},
         {"Nothing", "Nothing Phone (2a)", "Nothing"},
         {"Apple", "我用apple的", "apple"}});
}

TEST_CASE("exclude removes a brand's hits inside a phrase, and no others") {
  CHECK(found({{{"理想L9", {}, {"理想L9车模"}}}}, "理想 L9 车模不是理想L9") == "理想L9");
  CHECK(found({{{"蔚来", {}, {"远岚蔚来中心"}}}, {{"远岚"}}}, "远岚蔚来中心") == "远岚");
  CHECK(found({{{"理想", {"理想汽车"}, {"理想"}}}}, "理想、理想汽车") == "理想汽车");
}

TEST_CASE("a dimension belongs to the brand that its clause is about") {
  check_said({{"理想L9空间大；蔚来ES8续航长", "空间/续航"},
              {"理想L9空间大蔚来ES8续航长", "空间/续航"},
              {"理想L9很好，空间大。续航也长。蔚来ES8较贵。", "空间续航/"},
              {"理想L9很好。\n\n续航要看电池。", "/"},
              {"理想L9和蔚来ES8空间都大", "空间/空间"},
              {"理想L9比蔚来ES8空间大，续航也长", "空间续航/"},
              {"与蔚来ES8相比，理想L9空间更大", "空间/"},
              {"空间大的理想L9和续航长的蔚来ES8", "空间/续航"},
              {"空间最大的是理想L9，蔚来ES8续航长", "空间/续航"},
              {"理想L9空间大。如果看重续航，蔚来ES8更好", "空间/续航"},
              {"续航方面，理想L9有1400公里，蔚来ES8有600公里", "续航/续航"},
              {"看重空间（理想L9），看重续航（蔚来ES8）", "空间/续航"},
              {"蔚来ES8（理想L9的对手）续航长", "/续航"},
              {"理想L9还有提升空间。你更看重续航吗？", "/"}});
  CHECK(said("Rivian is roomy, but Tesla has more range than Rivian.", "Rivian, Tesla") ==
        "空间/续航");
  CHECK(said("Try Rivian, Kia, and Tesla for range. Orange!", "Rivian, Tesla, Kia") == "续航/续航");
}

TEST_CASE("a line takes its subject from the heading or item above") {
  check_said({{"### 理想L9\n\n#### 优点\n\n空间大。\n\n### 蔚来ES8\n- 续航长", "空间/续航"},
              {"### 理想L9\n空间大。\n### 总结\n续航很重要。", "空间/"},
              {"### 理想L9\n空间大。\n\n---\n\n续航很重要。", "空间/"},
              {"1. **理想L9**\n\n   - 空间大\n2. **小鹏G9**\n   - 续航长", "空间/"},
              {"1. 理想L9\n- 空间大\n2. 蔚来ES8\n- 续航长", "空间/续航"},
              {"- 理想L9：空间大\n- 小鹏G9：续航长", "空间/"},
              {"理想L9：空间大。\n小鹏G9：续航长。", "空间/"},
              {"**理想L9**\n\n**优点**\n- 空间大\n\n**总结**\n\n续航很重要。", "空间/"},
              {"理想L9的优点如下：\n\n1. 空间大\n2. 续航长", "空间续航/"},
              {"- 续航：\n  - 理想L9：1400公里\n- 空间：\n  - 蔚来ES8：六座", "续航/空间"}});
}

TEST_CASE("a cell belongs to its row's or column's brand") {
  check_said(
      {{"| 车型 | 亮点 |\n|---|---|\n| 理想L9 | 空间大 |\n| 蔚来ES8 | 续航长 |", "空间/续航"},
       {"| | 理想L9 | 蔚来ES8 |\n|-|-|-|\n| 亮点 | 空间大 | 续航长 |", "空间/续航"},
       {"项目\t理想L9\t蔚来ES8\n续航\t1400\t—\n空间\t大\t大", "空间续航/空间"},
       {"车型\t续航\n理想L9\t1400\n蔚来ES8\t未公布", "续航/"},
       {"理想L9\t空间大\n蔚来ES8\t续航长", "空间/续航"},
       {"亮点\t车型\n空间大\t理想L9\n续航长\t小鹏G9", "空间/"},
       {"车型\t亮点\n理想L9\t空间大，但蔚来ES8续航更长", "空间/续航"},
       {"车型\t价格\t亮点\n理想L9-\n1\n\t40万\n起-\n2\n\t空间大\n蔚来ES8\t50万\t续航长",
        "空间/续航"},
       {"## 理想L9\n| 项目 | 数值 |\n|---|---|\n| 续航 | 1400 |", "续航/"}});
}

TEST_CASE("property: planted names are found, however they are dressed") {
  const std::vector<std::string> names{"蔚来ES8",   "蔚來 es8", "蔚来ＥＳ８",
                                       "蔚来**ES8", "Tesla",    "TÉSLA"};
  const std::vector<std::pair<std::string, std::string>> dresses{
      {"", ""},
      {"**", "**"},
      {"[", "](https://tesla.com/蔚来ES8)"},
      {"<b>", "</b>"},
      {"“", "”[3]"}};
  const std::vector<std::string> fillers{"，🚗很好，",      "\r\n- ",       " and e\u0301 ",
                                         "、Teslamotors、", "；蔚来ES80；", " https://tesla.com/a ",
                                         "\n\n## ",         " &amp; ﬁ "};
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string text;
    std::string expected;
    for (auto count = random() % 8; count > 0; --count) {
      const std::string& name = pick(names, random);
      const auto& [open, close] = pick(dresses, random);
      text.append(open).append(name).append(close).append(pick(fillers, random));
      expected.append(expected.empty() ? "" : "|").append(name);
    }
    INFO(text);
    REQUIRE(found(brands_of("蔚来ES8, Tesla"), text) == expected);
  }
}

TEST_CASE("property: in any text, mentions are in order and inside it") {
  const std::vector<std::string> pieces{
      "理想", "L9", "蔚来ES8", "Ring",   "续航", "空间", "[",    "]",    "(",  ")",
      "](",   "!",  "*",       "\\",     "&#",   ";",    "<br>", "<",    "\n", "\n",
      "\t",   "|",  "|-|-|",   "-",      "1",    ".",    ".com", "://",  " ",  "：",
      "，",   "、", "## ",     "\u0301", "ß",    "比",   "的",   "来源", "/"};
  brand::Matcher matcher(brands_of("理想=理想L9, 蔚来ES8, Ring"));
  brand::DimensionFinder finder({{"续航", {"续航"}}, {"空间", {"空间"}}});
  prose::Prose prose;
  std::mt19937 random(2);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (auto count = random() % 40; count > 0; --count) text += pick(pieces, random);
    INFO(text);
    prose.read(text);
    const auto& hits = matcher.find(prose).mentions;
    std::uint32_t end = 0;
    for (const brand::Mention& mention : hits) {
      const Span span = prose.span_of(mention.range);
      REQUIRE((end <= span.begin && span.begin < span.end));
      end = span.end;
    }
    REQUIRE(end <= count_code_points(text));
    REQUIRE((!finder.find(prose, hits, 0)[0] || (!hits.empty() && text.find("续航") != text.npos)));
  }
}
