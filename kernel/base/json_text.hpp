// JSON that is only passed along stays text: these check and splice it without building a tree.
#pragma once

#include <sounding/json_writer.hpp>

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace sounding {

bool is_utf8(std::string_view text);
bool is_json_object(std::string_view text);

/// What stands between the braces of a JSON object.
std::string_view members_of(std::string_view object);

/// A member's name, and its value as JSON text.
using RawMember = std::pair<std::string_view, std::string_view>;

/// Writes the members of `object` except the `dropped` ones, then each of the `fallbacks` that it
/// lacks. Throws if `object` is not a JSON object.
void copy_members(JsonWriter& json, std::string_view object,
                  std::span<const std::string_view> dropped, std::span<const RawMember> fallbacks);

}  // namespace sounding
