#include "mcp/json_parts.hpp"

#include "base/errors.hpp"
#include "base/nearest.hpp"

#include <algorithm>

namespace sounding::mcp {

const Json& member_of(const Json& object, std::string_view name) {
  static const Json none;
  const auto found = object.find(name);
  return found != object.end() ? *found : none;
}

std::string text_in(const Json& object, std::string_view name) {
  const Json& member = member_of(object, name);
  return member.is_string() ? member.get<std::string>() : "";
}

Json picked(const Json& object, std::initializer_list<const char*> names) {
  Json part = Json::object();
  for (const char* name : names) {
    if (object.contains(name)) part[name] = object[name];
  }
  return part;
}

const Json& chosen(const Json& items, const char* key, std::string_view wanted,
                   const char* argument) {
  std::vector<std::string> names;
  for (const Json& item : items) {
    std::string name = text_in(item, key);
    if (name == wanted) return item;
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  throw InputError(Message("mcp.no_choice", "'{}' cannot be '{}'.{}", argument, wanted,
                           names.empty() ? Message("mcp.no_choices", " There is none to choose.")
                                         : suggest(wanted, names)));
}

Json place_of_page(const Json& arguments, std::size_t total) {
  const std::size_t end =
      arguments.at("offset").get<std::size_t>() + arguments.at("limit").get<std::size_t>();
  return {{"total", total}, {"next_offset", end < total ? Json(end) : Json()}};
}

Json page_of(const Json& items, const char* name, const Json& arguments) {
  Json page = place_of_page(arguments, items.size());
  const std::size_t first = arguments.at("offset");
  const std::size_t end = std::min(first + arguments.at("limit").get<std::size_t>(), items.size());
  Json& shown = page[name] = Json::array();
  for (std::size_t index = first; index < end; ++index) shown.push_back(items[index]);
  return page;
}

}  // namespace sounding::mcp
