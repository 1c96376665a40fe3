#include "judging.hpp"

#include <random>

using namespace sounding;
using testing::finds;

namespace {

using Answers = std::vector<std::string>;

void check_answers(const std::string& expected, const Answers& right, const Answers& wrong,
                   const std::string& question = "") {
  for (const std::string& text : right) {
    INFO(expected << " in " << text);
    CHECK(finds(dump(Json(expected)), text, question));
  }
  for (const std::string& text : wrong) {
    INFO(expected << " in " << text);
    CHECK_FALSE(finds(dump(Json(expected)), text, question));
  }
}

}  // namespace

TEST_CASE("what an answer denies is not its answer") {
  check_answers("4",
                {"不是5，是4。", "不是5而是4", "Not 5 but 4.", "not only 4", "不仅是4", "不错，是4",
                 "No, 4.", "有人说不是4，但答案就是4。", "是4，不是5", "不是3就是4"},
                {"不是4", "并非 **4**，而是5", "不等于4", "不可能是4", "It is not 4.",
                 "It can't be 4", "x ≠ 4", "不是3或4", "neither 3 nor 4", "5 rather than 4",
                 "4是错的", "4 is wrong.", "没有4个"});
  check_answers("Paris", {"Paris, not Lyon.", "It isn't Lyon, it's Paris.", "Not just Paris"},
                {"It isn't Paris.", "It isn’t in Paris", "I don't think it's Paris",
                 "It is not Paris. Paris is in France.", "Paris is not the answer."});
  check_answers("北京", {"不是上海，而是北京", "没错，北京", "除非北京迁都", "不过北京才是"},
                {"不在北京", "是上海而非北京", "首都不是“北京”"});
  check_answers("不丹", {"是不丹"}, {"不是不丹"});
}

TEST_CASE("what an answer only asks is not its answer") {
  check_answers(
      "4", {"是4吗？是的。", "4?", "It is 4, shall I go on?"},
      {"是不是4？我不知道", "Is it 4? No, 5.", "是否为4尚无定论", "I can't say whether it is 4"});
  check_answers("是", {"是不是首都？是。"},
                {"是不是首都很难说", "是否如此，尚无定论", "它是鱼吗？", "请回答是或否"});
  check_answers("能", {"能不能带？能。"}, {"能不能带要看航司", "能否带上飞机要看航司"});
  check_answers("可以", {}, {"可不可以要看情况", "是否可以要看情况", "可以不可以，难说"});
  check_answers("不是", {"是不是鱼？不是。"}, {"是不是鱼很难说"});
  check_answers("好用", {"很好用"}, {"好不好用因人而异", "不太好用"});
}

TEST_CASE("a yes is not found in a no") {
  check_answers(
      "是",
      {"是", "是的。", "**是**，它不是鱼", "答案：是", "答案是：是", "北京是首都", "这是真的",
       "它不仅是首都", "不错，它是首都", "没错。", "北京是首都，不是上海", "它就是首都", "Yes."},
      {"不是", "不是。", "不是，它是哺乳动物。", "它不是鱼，而是哺乳动物", "它不是鱼，它是哺乳动物",
       "并非如此，它是哺乳动物", "不，它是哺乳动物", "不对，它是哺乳动物", "否。它是哺乳动物",
       "答案是否定的", "答案是不是。", "答案是：否", "这个说法是错误的", "很多人以为是，其实不是。",
       "这是误解，鲸并不是鱼"});
  check_answers("对", {"对", "对的", "对，没问题", "你说得对。", "这是对的"},
                {"不对", "不太对", "这是不对的", "错。"});
  check_answers("可以", {"可以。", "可以带，但不可以托运", "不是不可以", "不，可以的"},
                {"不可以", "不可以，你可以托运", "不行，你可以托运"});
  check_answers("有", {"有的", "它有天窗"}, {"没有", "它没有天窗，只有天幕", "有没有天窗不清楚"});
  check_answers("支持", {"支持快充", "不仅支持快充", "不得不支持"},
                {"不支持", "暂不支持快充", "无法支持", "尚未支持"});
  check_answers("yes", {"Yes, it is not a fish."},
                {"No. Some say yes.", "It is not a yes or no matter"});
  check_answers("true", {"That is true."}, {"That is not true.", "False. It is true of fish."});
}

TEST_CASE("an expected no is found in a no") {
  check_answers("不是",
                {"不是", "不是，它是哺乳动物", "鲸不是鱼", "并非如此", "鲸是哺乳动物，不是鱼"},
                {"是的，它不是鱼", "是", "它是鱼，不是吗？"});
  check_answers("否", {"否", "答案为否", "不是。", "答案是否定的", "是否支持：否"},
                {"是否如此不清楚", "是，否则不会", "否则会坏"});
  check_answers("不支持", {"不支持。", "它不支持快充", "无法支持"},
                {"支持", "支持，但不支持无线", "并非不支持", "支不支持不清楚"});
  check_answers("没有", {"没有", "它没有天窗"}, {"有没有不清楚", "有，但没有遮阳帘"});
  check_answers("no", {"No, it is not.", "No it isn't", "The answer is no."},
                {"Yes, no doubt.", "There is no doubt that it is.", "It is No. 1", "No one knows"});
  check_answers("错", {"错", "这是错的"}, {"不错", "没错"});
}

TEST_CASE("the question tells which statement is the answer") {
  const std::string answer = "鲸是哺乳动物，不是鱼。";
  check_answers("是", {}, {answer}, "鲸是鱼吗？");
  check_answers("是", {answer}, {}, "鲸是不是哺乳动物？");
  check_answers("否", {answer}, {}, "鲸是鱼吗？");
  check_answers("不是", {}, {answer}, "鲸是哺乳动物吗？");
  check_answers("是", {"北京是首都。上海不是首都。", "是的 它不是小城"},
                {"有人说北京是首都。其实北京不是首都。"}, "北京是首都吗？");
  check_answers("支持", {}, {"它支持有线充电，不支持无线充电"}, "它支持无线充电吗？");
  check_answers("5G", {"它不支持5G"}, {}, "它不支持哪种网络？");
  check_answers("5G", {}, {"它不支持5G"}, "它支持哪种网络？");
  check_answers("5G", {"It does not support 5G."}, {}, "What doesn't it support?");
}

TEST_CASE("one character is not found as a piece of another word") {
  check_answers("是", {}, {"但是很难说", "它总是在变", "于是他走了", "可是没人知道"});
  check_answers("对", {}, {"对于这个问题，很难说", "针对儿童", "这对身体有害", "我反对。"});
  check_answers("能", {"它能飞"}, {"可能吧", "功能很多"});
  check_answers("水", {"是水。", "答案是水"}, {"水果", "香水"});
  check_answers("红", {"红色"}, {"西红柿"});
  check_answers("唐", {"唐朝"}, {"荒唐"});
  check_answers("四", {"四个", "有四条腿", "四。"}, {"四川", "十四", "四十", "三、甲\n四、乙"});
}

TEST_CASE("a number that numbers an item or a source is not the answer") {
  check_answers("4",
                {"4",
                 "4.",
                 "**4.**",
                 "(4)",
                 "④",
                 "[4]",
                 "答案是：\n4.",
                 "4. That is two plus two.",
                 "答案是④。",
                 "选②④",
                 "答案：【4】",
                 "four (4) wheels",
                 "1. 先相加\n2. 得到4",
                 "3. 甲\n4. 答案是4",
                 "错在第4步。",
                 "第4颗行星",
                 "排第4，很靠前",
                 "It is 4. Next comes 5. Then 6.",
                 "4、5、6",
                 "4 cups",
                 "4[1]",
                 "1. a is 3. b is 4. Done"},
                {"4. 多喝水",
                 "建议：\n4. Drink water",
                 "4、多喝水",
                 "(4) 多喝水",
                 "（4）多喝水",
                 "4) Rest",
                 "**4.** 多喝水",
                 "**4. 多喝水**",
                 "### 4. 多喝水",
                 "- 4. 多喝水",
                 "④多喝水",
                 "注意③休息④喝水",
                 "4️⃣ 多喝水",
                 "⒋多喝水",
                 "第4步：搅拌",
                 "然后做第4步",
                 "Step 4: stir",
                 "步骤4 搅拌",
                 "第4点：休息",
                 "方法4：休息",
                 "4. Rest\n5. Eat",
                 "答案是5[4]",
                 "答案是5[^4]。",
                 "5[3,4]",
                 "5[citation:4]",
                 "5【4†来源】",
                 "5[[4]](https://example.com/4)",
                 "五<sup>4</sup>",
                 "是五⁴。",
                 "是五-\n4\n。",
                 "是五-\n1\n-\n4\n。",
                 "[4] 某报告",
                 "[4]: https://example.com"});
  check_answers("2", {"1+1=2. Next, 3."}, {"5米²"});
}

TEST_CASE("a list states the numbers in its items, and none of its own") {
  const std::vector<std::pair<std::string, std::string>> forms = {
      {"\n", ". "},    {"\n", "、"},  {"\n(", ") "},  {"\n**", ".** "},
      {"\n### ", " "}, {"\n", ".\n"}, {"\n", "："},   {"\n| ", " | "},
      {" ", ". "},     {"；", "、"},  {"，（", "）"}, {"\n第", "步 "}};
  std::mt19937 random(3);
  for (int round = 0; round < 300; ++round) {
    const auto& [open, close] = forms[random() % forms.size()];
    const std::string stated = std::to_string(1 + random() % 12);
    const std::string expected = std::to_string(1 + random() % 12);
    std::string text = "共" + stated + "种";
    const auto items = 2 + random() % 10;
    for (unsigned item = 1; item <= items; ++item) {
      text.append(open).append(std::to_string(item)).append(close).append("内容");
    }
    INFO(expected << " in " << text);
    CHECK(finds(expected, text) == (expected == stated));
  }
}
