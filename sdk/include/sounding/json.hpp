#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace sounding {

/// Keeps members in the order written. Lookup is linear, so use arrays for long lists.
using Json = nlohmann::ordered_json;

/// JSON text in which bytes that are not UTF-8 have become U+FFFD.
inline std::string dump(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace sounding
