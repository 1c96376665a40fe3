#include <sounding/plugin.hpp>

struct MyPlugin {
  struct Params {
    std::string word;
    void declare(sounding::Fields& field) { field("word", word, "What to look for.").required(); }
  } params;

  static sounding::About about() { return {.name = "my_plugin", .version = "1", .gives = "label"}; }

  sounding::Json judge(const sounding::Record& record) const {
    const bool found = record.text.find(params.word) != std::string_view::npos;
    return {{"label", found ? "correct" : "incorrect"}, {"score", found ? 1 : 0}};
  }
};

SOUNDING_PLUGIN(MyPlugin)
