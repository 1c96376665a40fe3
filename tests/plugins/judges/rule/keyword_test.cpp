#include "judging.hpp"

#include <random>

using namespace sounding;

namespace {

/// Whether the keyword occurs, on which the three checks must agree.
bool occurs(const std::string& keyword, const std::string& text) {
  const auto passes = [&](const char* check) {
    const Json params = {{check, Json::array({keyword})}};
    return testing::verdict(dump(params), text).at("label") == "correct";
  };
  const bool is_found = passes("contains");
  CHECK(passes("contains_any") == is_found);
  CHECK(passes("excludes") != is_found);
  return is_found;
}

}  // namespace

TEST_CASE("a keyword in letters is a whole word") {
  using Texts = std::vector<std::string>;
  const auto [keyword, yes, no] = GENERATE(table<std::string, Texts, Texts>({
      {"AI",
       {"AI", "AI手机", "用AI", "用ａｉ画图", "#AI#", "AI-made", "AI's", "two AIs", "AI2.0",
        "2026AI大会", "AirPods也有AI"},
       {"AirPods降价", "AirPods4", "AIRPODS4", "ＡｉｒＰｏｄｓ", "said", "Dubai", "OpenAI", "AIDS",
        "AIS", "aiß"}},
      {"iPhone",
       {"iPhone17发布", "iPhone17ProMax", "iPhones", "IPHONES", "新iPhoneAir",
        "ß㎏的ｉＰｈｏｎｅＳＥ"},
       {"iPhoneography", "iPhoneProblem"}},
      {"iPhone17", {"iPhone17Pro", "iPhone17系列"}, {"iPhone170"}},
      {"vivo", {"vivoX200", "ß\r\n\n\u00ADvivox1\n㎏ vivoX200\n"}, {"survivor", "vivox"}},
      {"X200", {"vivoX200", "X200Pro"}, {"RX200", "X2000"}},
      {"OPPO", {"OPPOFindX8", "OPPOA5"}, {"opportunity", "OPPOSE"}},
      {"app", {"Apps", "APP下架"}, {"Apple", "APPLE17", "happy"}},
      {"watch", {"watches"}, {"watchers"}},
      {"Java", {"Java21"}, {"JavaScript"}},
      {"Air", {"iPadAir"}, {"AirPods4", "chair"}},
      {"IT", {"IT行业"}, {"its", "with"}},
      {"5G", {"5G手机", "华为5G"}, {"15G", "5GB"}},
      {"618", {"618大促"}, {"16180元"}},
      {"A股", {"300只A股"}, {"AAA股"}},
      {"C++", {"C++20"}, {"abc++"}},
      {"cafe", {"cafe"}, {"cafeína"}},
      {"露营", {"去露营地", "AI露营vlog"}, {"露天"}},
  }));
  for (const std::string& text : yes) {
    INFO(keyword << " in " << text);
    CHECK(occurs(keyword, text));
  }
  for (const std::string& text : no) {
    INFO(keyword << " in " << text);
    CHECK_FALSE(occurs(keyword, text));
  }
}

TEST_CASE("a keyword is found exactly where it is one of the words") {
  std::mt19937 random(2);
  const auto word = [&random] {
    std::string letters(1 + random() % 3, 'a');
    for (char& letter : letters) letter = "ab"[random() % 2];
    return letters;
  };
  const std::vector<std::string> gaps = {" ", "的", "，", "-", "7", "😀", "\n"};
  for (int round = 0; round < 200; ++round) {
    const std::string keyword = word();
    std::string text;
    bool is_there = false;
    for (int count = 0; count < 4; ++count) {
      const std::string next = word();
      is_there = is_there || next == keyword;
      text += next + gaps[random() % gaps.size()];
    }
    INFO(keyword << " in " << text);
    CHECK(occurs(keyword, text) == is_there);
  }
}

TEST_CASE("a pattern finds letters inside a word") {
  CHECK(testing::verdict(R"({"pattern": "(?i)gpt"})", "ChatGPT")["found"] == Json::array({"GPT"}));
}
