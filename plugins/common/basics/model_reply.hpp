// The form of a model's reply: the schema to ask for, and the JSON within what comes back.
#pragma once

#include <sounding/json.hpp>
#include <sounding/text.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

namespace sounding::model_reply {

/// Services that enforce a schema strictly need every member required, and no others allowed.
inline Json object(Json members) {
  Json names = Json::array();
  for (const auto& member : members.items()) names.push_back(member.key());
  return {{"type", "object"},
          {"properties", std::move(members)},
          {"required", std::move(names)},
          {"additionalProperties", false}};
}

// Lists and strings are always bounded: that is what ends a model's repeating itself.

inline Json array_of(Json items, std::size_t fewest, std::size_t most) {
  return {{"type", "array"}, {"items", std::move(items)}, {"minItems", fewest}, {"maxItems", most}};
}

inline Json text(std::size_t longest) { return {{"type", "string"}, {"maxLength", longest}}; }

inline Json text_or_null(std::size_t longest) {
  return {{"type", Json::array({"string", "null"})}, {"maxLength", longest}};
}

inline Json choice(Json choices) { return {{"type", "string"}, {"enum", std::move(choices)}}; }

/// The length of the JSON object that `text` starts with, or 0.
inline std::size_t object_length(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') in_string = !in_string;
    if (in_string && text[at] == '\\') ++at;
    if (in_string) continue;
    if (text[at] == '{') ++depth;
    if (text[at] == '}' && --depth == 0) return Json::accept(text.substr(0, at + 1)) ? at + 1 : 0;
  }
  return 0;
}

/// Without the thinking, code fence or remarks that models put around a JSON object. Those may
/// hold objects too, so it takes one that follows the thinking: a fenced one, else the longest.
inline std::string_view object_in(std::string_view reply) {
  constexpr int most_braces = 50;
  std::string_view best;
  std::pair<bool, std::size_t> best_rank;
  std::string_view rest = reply;
  for (int tried = 0; tried < most_braces && rest.find('{') != rest.npos; ++tried) {
    const std::string_view before = rest.substr(0, rest.find('{'));
    rest.remove_prefix(before.size());
    if (before.find("</think") != before.npos) best_rank = {};
    const std::size_t length = object_length(rest);
    const std::string_view lead = trimmed(before);
    const std::pair rank(lead.ends_with("```json") || (lead.ends_with("```") && best.empty()),
                         length);
    if (length > 0 && rank > best_rank) {
      best = rest.substr(0, length);
      best_rank = rank;
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return best.empty() ? reply : best;
}

}  // namespace sounding::model_reply
