// Server-sent events, each with the whole text so far. The form of its sources is not known.

#include "reading.hpp"

namespace sounding::web_chat::streams {
namespace {

void take_message(const Value& message, Heard& heard) {
  for (const Value& load : message["meta_data"]["multi_load"].items) {
    if (load["type"].text() == "source_group_web") heard.searched = true;
    if (load["type"].text() == "deep_think") {
      heard.thinking = load["content"]["think_content"].text();
    }
  }
  if (message["content"].present) heard.marked_text = message["content"].required_text();
  const bool complete = message["status"].text() == "complete";
  heard.ending = complete ? Heard::Ending::finished : Heard::Ending::incomplete;
}

}  // namespace

Heard read_qianwen(std::string_view bytes) {
  Heard heard;
  each_event(bytes, [&](const Event& event) {
    expect(event.json.present || event.data == "[DONE]");
    for (const Value& message : event.json["data"]["messages"].items) {
      const Value& type = message["mime_type"].present ? message["mime_type"] : message["type"];
      if (type.text() == "multi_load/iframe") take_message(message, heard);
    }
  });
  constexpr std::string_view placeholder = "[(deep_think)]";
  heard.text = heard.marked_text;
  for (std::size_t at = 0; (at = heard.text.find(placeholder, at)) != std::string::npos;) {
    heard.text.erase(at, placeholder.size());
  }
  heard.text.erase(0, heard.text.find_first_not_of('\n'));
  return heard;
}

}  // namespace sounding::web_chat::streams
