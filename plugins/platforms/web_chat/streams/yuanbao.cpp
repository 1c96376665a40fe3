// Server-sent events: typed packets among bare labels. The form of its thinking is not known.

#include "reading.hpp"

namespace sounding::web_chat::streams {

Heard read_yuanbao(std::string_view bytes) {
  Heard heard;
  std::string stop_reason;
  bool closed = false;
  each_event(bytes, [&](const Event& event) {
    const Value& packet = event.json;
    expect(packet.present || !event.data.starts_with('{'));
    closed = closed || event.data == "[DONE]";
    if (packet["stopReason"].present) stop_reason = packet["stopReason"].text();
    if (packet["type"].text() == "text" && packet["msg"].present) {
      heard.text += packet["msg"].required_text();
    }
    if (packet["type"].text() == "searchGuid") {
      heard.searched = true;
      for (const Value& page : packet["docs"].items) add_source(heard, source_of(page));
    }
  });
  if (closed || !stop_reason.empty()) {
    expect(closed && stop_reason == "stop");
    heard.ending = Heard::Ending::finished;
  }
  return heard;
}

}  // namespace sounding::web_chat::streams
