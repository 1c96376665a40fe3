#include "formats/yaml_text.hpp"

#include <cctype>
#include <set>

namespace sounding {

bool needs_no_quotes(const std::string& text) {
  static const std::set<std::string> words{"true", "false", "yes", "no", "on", "off", "null"};
  const auto is_letter = [](unsigned char byte) { return byte >= 0x80 || std::isalpha(byte) != 0; };
  std::string small;
  for (const unsigned char byte : text) {
    const bool is_mark =
        std::string_view("_-./ ").find(static_cast<char>(byte)) != std::string::npos;
    if (!is_letter(byte) && std::isdigit(byte) == 0 && !is_mark) return false;
    small += static_cast<char>(std::tolower(byte));
  }
  return !text.empty() && is_letter(text.front()) && text.back() != ' ' && !words.contains(small);
}

std::string flow_yaml(const Json& value) {
  if (value.is_string() && needs_no_quotes(value)) return value;
  if (value.is_primitive()) return dump(value);
  std::string text;
  for (const auto& [key, item] : value.items()) {
    if (!text.empty()) text += ", ";
    if (value.is_object()) text += flow_yaml(key) + ": ";
    text += flow_yaml(item);
  }
  return value.is_array() ? '[' + text + ']' : '{' + text + '}';
}

}  // namespace sounding
