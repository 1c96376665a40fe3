#pragma once

#include "chat_page.hpp"

namespace sounding::web_chat {

/// Sets the mode and reads it back, or fails. False where quick mode has no switch on the page, so
/// that only the answer can show whether the site was thinking.
Task<bool> set_mode(const ChatPage& page, bool deep);

/// Turns web search on where the page has a switch for it. Whether it is known to be on.
Task<bool> turn_search_on(const ChatPage& page);

}  // namespace sounding::web_chat
