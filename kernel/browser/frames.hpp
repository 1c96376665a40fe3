#pragma once

#include <sounding/json.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::browser {

/// An event, with its parameters as `content`; or else the whole reply to the command `id`.
struct Packet {
  std::string method;
  std::int64_t id = 0;
  Json content;
  std::string session;  ///< Of an event. Empty for one of the whole browser.
};

/// Reads what a browser writes to its pipe: JSON messages, each ended by a NUL.
class Frames {
 public:
  /// The messages that these bytes complete. What is neither an event nor a reply is skipped.
  std::vector<Packet> feed(std::string_view bytes);

 private:
  std::string begun_;
};

}  // namespace sounding::browser
