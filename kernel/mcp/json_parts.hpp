// Takes the parts of the API's answers that a tool gives.
#pragma once

#include <sounding/json.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

namespace sounding::mcp {

/// Null where there is none.
const Json& member_of(const Json& object, std::string_view name);

/// Empty where the member is no text.
std::string text_in(const Json& object, std::string_view name);

/// Those of these members that the object has.
Json picked(const Json& object, std::initializer_list<const char*> names);

/// The item whose member `key` is `wanted`. Throws InputError, which names the tool's `argument`
/// and says what there is.
const Json& chosen(const Json& items, const char* key, std::string_view wanted,
                   const char* argument);

/// `{total, next_offset}` for the arguments' `offset` and `limit`.
Json place_of_page(const Json& arguments, std::size_t total);

/// The same, with those items as the member `name`.
Json page_of(const Json& items, const char* name, const Json& arguments);

}  // namespace sounding::mcp
