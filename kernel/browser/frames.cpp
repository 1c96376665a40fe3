#include "browser/frames.hpp"

#include <optional>

namespace sounding::browser {
namespace {

std::optional<Packet> message_in(std::string_view frame) {
  Json json = Json::parse(frame, nullptr, false);
  if (!json.is_object()) return std::nullopt;
  if (json.contains("method") && json["method"].is_string()) {
    Json params = json["params"].is_object() ? std::move(json["params"]) : Json::object();
    return Packet{.method = json["method"],
                  .content = std::move(params),
                  .session = json["sessionId"].is_string() ? json.value("sessionId", "") : ""};
  }
  if (!json["id"].is_number_integer()) return std::nullopt;
  const std::int64_t id = json["id"];
  return Packet{.id = id, .content = std::move(json)};
}

}  // namespace

std::vector<Packet> Frames::feed(std::string_view bytes) {
  std::vector<Packet> messages;
  for (std::size_t end = 0; (end = bytes.find('\0')) != std::string_view::npos;) {
    begun_ += bytes.substr(0, end);
    if (auto message = message_in(begun_)) messages.push_back(std::move(*message));
    begun_.clear();
    bytes.remove_prefix(end + 1);
  }
  begun_ += bytes;
  return messages;
}

}  // namespace sounding::browser
