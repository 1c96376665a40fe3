// Makes others' text harmless in a chat. The services escape differently, or not at all, so signs
// with a meaning in any of them become look-alikes with none.
#pragma once

#include <sounding/text.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace sounding::webhook {

/// One line of at most `longest` characters and an ellipsis.
std::string one_line(std::string_view text, std::size_t longest);

/// The same, with no mention, markup or address in it.
std::string plain(std::string_view text, std::size_t longest = 80);

/// The address with nothing in it that could end a link. Empty if it is not one to link to.
std::string link_to(std::string_view url);

bool is_web_address(std::string_view url);

}  // namespace sounding::webhook
