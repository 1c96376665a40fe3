#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace sounding {

/// Views that last for the callback.
struct ServerEvent {
  std::string_view type;
  std::string_view data;
};

/// Reads server-sent events from bytes that are split anywhere. Comments and events with no data
/// are skipped.
class EventReader {
 public:
  template <class OnEvent>
  void feed(std::string_view bytes, OnEvent&& on_event) {
    while (!bytes.empty()) {
      if (std::exchange(after_return_, false) && bytes.front() == '\n') {
        bytes.remove_prefix(1);
        continue;
      }
      const std::size_t feed_at = bytes.find('\n');
      const std::size_t end = std::min(feed_at, bytes.substr(0, feed_at).find('\r'));
      if (end == std::string_view::npos) {
        partial_ += bytes;
        return;
      }
      std::string_view line = bytes.substr(0, end);
      if (!partial_.empty()) line = partial_ += line;
      take_line(line, on_event);
      partial_.clear();
      after_return_ = bytes[end] == '\r';
      bytes.remove_prefix(end + 1);
    }
  }

  /// Delivers a last event that has no blank line after it, as some servers send. It may have been
  /// cut short, so the caller must check that its data is whole.
  template <class OnEvent>
  void finish(OnEvent&& on_event) {
    if (!partial_.empty()) take_line(std::exchange(partial_, {}), on_event);
    take_line({}, on_event);
  }

 private:
  template <class OnEvent>
  void take_line(std::string_view line, OnEvent& on_event) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (std::exchange(first_line_, false) && line.starts_with(byte_order_mark)) {
      line.remove_prefix(byte_order_mark.size());
    }
    if (line.empty()) {
      if (!data_.empty()) data_.pop_back();
      if (!data_.empty()) on_event(ServerEvent{type_, data_});
      type_.clear();
      data_.clear();
      return;
    }
    const std::string_view field = line.substr(0, line.find(':'));
    std::string_view value = line.substr(std::min(field.size() + 1, line.size()));
    if (value.starts_with(' ')) value.remove_prefix(1);
    if (field == "data") (data_ += value) += '\n';
    if (field == "event") type_ = value;
  }

  std::string partial_;
  std::string type_;
  std::string data_;
  bool first_line_ = true;
  bool after_return_ = false;
};

}  // namespace sounding
