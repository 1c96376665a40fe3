#pragma once

#include "chat_page.hpp"

namespace sounding::web_chat {

/// Sets the mode and reads it back, or fails. Quick mode may have no switch on the page, and then
/// only the answer shows whether the site was thinking.
Task<> set_mode(const ChatPage& page, bool deep);

/// Turns web search on where the page has a switch for it. Whether it is known to be on.
Task<bool> turn_search_on(const ChatPage& page);

}  // namespace sounding::web_chat
