#include "browser/gestures.hpp"

#include "base/errors.hpp"

#include <algorithm>
#include <cctype>
#include <map>

namespace sounding::browser {
namespace {

using GestureCommands = std::vector<std::pair<std::string, Json>>;

constexpr std::size_t longest_typed_text = 16U << 10U;
constexpr int shift_modifier = 8;

[[noreturn]] void refuse_gesture() {
  throw InputError(Message("browser.bad_gesture", "the window does not take that input"));
}

double gesture_number(const Json& gesture, const char* name, double least, double most) {
  if (!gesture.contains(name) || !gesture[name].is_number()) refuse_gesture();
  return std::clamp(gesture[name].get<double>(), least, most);
}

std::string gesture_text(const Json& gesture, const char* name) {
  if (!gesture.contains(name) || !gesture[name].is_string()) refuse_gesture();
  return gesture[name];
}

/// Only the left button, since the others open menus and tabs.
GestureCommands mouse_commands(const Json& gesture, const std::string& type) {
  Json event = {{"x", gesture_number(gesture, "x", 0, mirror_width)},
                {"y", gesture_number(gesture, "y", 0, mirror_height)}};
  if (type == "wheel") {
    event.update({{"type", "mouseWheel"},
                  {"deltaX", gesture_number(gesture, "dx", -10'000, 10'000)},
                  {"deltaY", gesture_number(gesture, "dy", -10'000, 10'000)}});
  } else if (type == "move") {
    event["type"] = "mouseMoved";
  } else if (type == "drag") {
    event.update({{"type", "mouseMoved"}, {"button", "left"}, {"buttons", 1}});
  } else {
    const double clicks = gesture.contains("clicks") ? gesture_number(gesture, "clicks", 1, 3) : 1;
    event.update({{"type", type == "down" ? "mousePressed" : "mouseReleased"},
                  {"button", "left"},
                  {"clickCount", static_cast<int>(clicks)}});
  }
  return {{"Input.dispatchMouseEvent", event}};
}

GestureCommands keystroke(Json down) {
  Json up = down;
  up.erase("text");
  up.erase("commands");
  up["type"] = "keyUp";
  down["type"] = down.contains("text") ? "keyDown" : "rawKeyDown";
  return {{"Input.dispatchKeyEvent", down}, {"Input.dispatchKeyEvent", up}};
}

/// Only keys that edit or move, so that none is a shortcut of the browser's.
GestureCommands key_commands(const Json& gesture) {
  static const std::map<std::string, int> codes{
      {"Backspace", 8},   {"Tab", 9},        {"Enter", 13}, {"Escape", 27},    {"PageUp", 33},
      {"PageDown", 34},   {"End", 35},       {"Home", 36},  {"ArrowLeft", 37}, {"ArrowUp", 38},
      {"ArrowRight", 39}, {"ArrowDown", 40}, {"Delete", 46}};
  const std::string key = gesture_text(gesture, "key");
  if (key == "SelectAll") return keystroke({{"commands", Json::array({"selectAll"})}});
  if (!codes.contains(key)) refuse_gesture();
  Json down = {{"key", key}, {"code", key}, {"windowsVirtualKeyCode", codes.at(key)}};
  if (key == "Enter") down["text"] = "\r";
  // With Shift, Escape opens the browser's task manager.
  if (gesture.value("shift", Json()) == true && key != "Escape") down["modifiers"] = shift_modifier;
  return keystroke(std::move(down));
}

/// A single letter is a key, since the boxes of a code move on at its release.
GestureCommands text_commands(const Json& gesture) {
  const std::string text = gesture_text(gesture, "text");
  if (text.size() > longest_typed_text)
    throw InputError(
        Message("browser.long_text", "the window takes at most 16 KiB of text at once"));
  const auto letter = static_cast<unsigned char>(text.size() == 1 ? text.front() : '\0');
  if (std::isprint(letter) == 0) return {{"Input.insertText", Json{{"text", text}}}};
  const int code = std::isalnum(letter) != 0 || letter == ' ' ? std::toupper(letter) : 0;
  return keystroke({{"key", text}, {"text", text}, {"windowsVirtualKeyCode", code}});
}

}  // namespace

GestureCommands commands_for(const Json& gesture) {
  const std::string type = gesture_text(gesture, "type");
  if (type == "down" || type == "up" || type == "move" || type == "drag" || type == "wheel")
    return mouse_commands(gesture, type);
  if (type == "key") return key_commands(gesture);
  if (type == "text") return text_commands(gesture);
  if (type == "reload") return {{"Page.reload", Json::object()}};
  if (type != "close") refuse_gesture();
  return {};
}

}  // namespace sounding::browser
