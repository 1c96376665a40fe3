#include <sounding/plugin.hpp>

// Sounding sums the tallies, groups them and adds the intervals. To read a judge's result in
// `record.verdict`, name its form in About's `reads`.
struct MyPlugin {
  struct Params {
    std::string word;
    void declare(sounding::Fields& field) { field("word", word, "What to look for.").required(); }
  } params;

  static sounding::About about() { return {.name = "my_plugin", .version = "1"}; }

  static std::vector<sounding::Figure> figures() {
    return {{.id = "word_rate",
             .label = {"Word rate", "关键词出现率"},
             .definition = {"Records with the word ÷ records.", "含关键词的记录数 ÷ 记录总数。"}}};
  }

  void measure(const sounding::Record& record, sounding::Tally& tally) const {
    tally.add("word_rate", record.text.find(params.word) != std::string_view::npos ? 1 : 0);
  }
};

SOUNDING_PLUGIN(MyPlugin)
