#include "formats/schema.hpp"

#include "base/nearest.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

namespace sounding {
namespace {

using Kind = Node::Kind;

const Json& keyword(const Json& schema, const char* name) {
  static const Json absent;
  return schema.contains(name) ? schema[name] : absent;
}

std::string describe(const Node& node) {
  switch (node.kind) {
    case Kind::null: return "nothing";
    case Kind::list: return "a list";
    case Kind::map: return "a map";
    case Kind::quoted: return fmt::format("the text \"{:.40}\"", node.text);
    case Kind::plain: break;
  }
  return fmt::format("'{:.40}'", node.text);
}

[[noreturn]] void wrong_type(const Node& node, const std::string& name, std::string_view wanted) {
  throw InputError(node.origin, fmt::format("{} must be {}, not {}", name, wanted, describe(node)));
}

template <class Number>
std::optional<Number> number_in(const Node& node) {
  Number value{};
  const char* end = node.text.data() + node.text.size();
  const auto [stop, error] = std::from_chars(node.text.data(), end, value);
  const bool whole = node.kind == Kind::plain && error == std::errc() && stop == end;
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

Json conform_number(const Node& node, const Json& schema, const std::string& name, bool integer) {
  const auto whole = number_in<std::int32_t>(node);
  const auto value = number_in<double>(node);
  if (!value) wrong_type(node, name, integer ? "a whole number" : "a number");
  const auto check = [&](const char* bound, const char* words, auto is_beyond) {
    if (!schema.contains(bound) || !is_beyond(*value, schema[bound].template get<double>())) return;
    wrong_type(node, name, fmt::format("{} {}", words, schema[bound].template get<double>()));
  };
  check("minimum", "at least", std::less());
  check("maximum", "at most", std::greater());
  if (integer && !whole) wrong_type(node, name, "a whole number within 2,147,483,647");
  return whole ? Json(*whole) : Json(*value);
}

Json conform_boolean(const Node& node, const std::string& name) {
  std::string word = node.kind == Kind::plain ? node.text : "";
  for (char& letter : word) letter = static_cast<char>(std::tolower(letter & 0x7F));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  wrong_type(node, name, "true or false");
}

Json conform_string(const Node& node, const Json& schema, const std::string& name) {
  if (!node.is_scalar()) wrong_type(node, name, "text");
  if (schema.value("minLength", 0) > 0 && is_blank(node.text)) {
    throw InputError(node.origin, name + " must not be empty");
  }
  const auto starts_letter = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (const int least = schema.value("minLength", 0);
      least > 1 && std::ranges::count_if(node.text, starts_letter) < least) {
    throw InputError(node.origin, fmt::format("{} needs at least {} characters", name, least));
  }
  return node.text;
}

Json conform_list(const Node& node, const Json& schema, const std::string& name) {
  if (node.kind != Kind::list) wrong_type(node, name, "a list, as in [a, b]");
  if (node.children.size() < schema.value("minItems", 0U)) {
    throw InputError(node.origin,
                     fmt::format("{} needs at least {} item(s)", name, dump(schema["minItems"])));
  }
  Json items = Json::array();
  for (const Node& item : node.children) {
    items.push_back(conform(item, keyword(schema, "items"), "each item of " + name));
  }
  return items;
}

Json conform_map(const Node& node, const Json& schema, const std::string& name) {
  if (node.kind != Kind::map) wrong_type(node, name, "a map, as in {key: value}");
  check_keys(node, schema, name);
  const Json& properties = keyword(schema, "properties");
  Json object = Json::object();
  for (const Node& member : node.children) {
    const bool known = properties.contains(member.key);
    if (known && member.kind == Kind::null) continue;
    const Json& rule = known ? properties[member.key] : keyword(schema, "additionalProperties");
    object[member.key] = conform(member, rule, '\'' + member.key + '\'');
  }
  for (const Json& key : keyword(schema, "required")) {
    if (object.contains(key)) continue;
    throw InputError(node.origin, fmt::format("{} needs '{}'", name, key.get<std::string>()));
  }
  for (const auto& [key, rule] : properties.items()) {
    if (!object.contains(key) && rule.contains("default")) object[key] = rule["default"];
  }
  return object;
}

/// With no schema to go by, a plain scalar is what it would be in JSON, or else text.
Json guess_scalar(const Node& node) {
  if (node.kind == Kind::null) return nullptr;
  const Json value = node.kind == Kind::plain ? Json::parse(node.text, nullptr, false) : Json();
  return value.is_number() || value.is_boolean() ? value : Json(node.text);
}

Json conform_type(const Node& node, const Json& schema, const std::string& name) {
  const Json& type = keyword(schema, "type");
  if (type == "string") return conform_string(node, schema, name);
  if (type == "boolean") return conform_boolean(node, name);
  if (type == "integer" || type == "number") {
    return conform_number(node, schema, name, type == "integer");
  }
  if (type == "array" || (type != "object" && node.kind == Kind::list)) {
    return conform_list(node, schema.is_object() ? schema : Json::object(), name);
  }
  if (type == "object" || node.kind == Kind::map) return conform_map(node, schema, name);
  return guess_scalar(node);
}

}  // namespace

void check_keys(const Node& map, const Json& schema, const std::string& name) {
  if (keyword(schema, "additionalProperties") != false) return;
  std::vector<std::string> keys;
  for (const auto& property : keyword(schema, "properties").items()) keys.push_back(property.key());
  for (const Node& member : map.children) {
    if (std::ranges::count(keys, member.key) > 0) continue;
    throw InputError(member.origin, fmt::format("unknown key '{}' in {}.{}", member.key, name,
                                                suggest(member.key, keys)));
  }
}

Json conform(const Node& node, const Json& schema, const std::string& name) {
  Json value = conform_type(node, schema, name);
  const Json& choices = keyword(schema, "enum");
  if (choices.is_null() || std::find(choices.begin(), choices.end(), value) != choices.end()) {
    return value;
  }
  std::vector<std::string> names;
  for (const Json& choice : choices) {
    names.push_back(choice.is_string() ? choice.get<std::string>() : dump(choice));
  }
  throw InputError(node.origin,
                   fmt::format("{} cannot be '{}'.{}", name, node.text, suggest(node.text, names)));
}

}  // namespace sounding
