#include <sounding/plugin.hpp>

// To wait for the network, return sounding::Task<> and use sounding::http::fetch.
struct MyPlugin {
  struct Params {
    std::vector<std::string> notes;
    void declare(sounding::Fields& field) { field("notes", notes, "Their texts.").required(); }
  } params;

  static sounding::About about() { return {.name = "my_plugin", .version = "1"}; }

  void collect(sounding::Call call) const {
    int number = 0;
    for (const std::string& text : params.notes)
      call.emit({.kind = "note", .id = std::to_string(++number), .text = text});
  }
};

SOUNDING_PLUGIN(MyPlugin)
