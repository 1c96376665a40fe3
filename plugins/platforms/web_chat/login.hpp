#pragma once

#include "chat_page.hpp"
#include "common/basics/login.hpp"

#include <optional>

namespace sounding::web_chat {

/// Opens the site, and says what keeps it from being asked, if anything does.
Task<std::optional<login::Hindrance>> find_hindrance(const ChatPage& page);

/// Shows the site in a window until a person has got past its login wall or challenge. False if
/// they close the window or time runs out. Unless it is to `reopen`, the page stays as it is.
Task<bool> wait_for_person(const ChatPage& page, ChatPage::Patience patience, bool reopen);

}  // namespace sounding::web_chat
