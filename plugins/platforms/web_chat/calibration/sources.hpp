#pragma once

#include "controller.hpp"
#include "probe.hpp"

namespace sounding::web_chat {

/// Learns `retrieved` and `citations` from the page that a probe left, and removes from them and
/// from `furniture` what would hide the answer. Gives whether a list of sources could be read.
Task<bool> learn_sources(const Surveyor& page, Json& layout, const Exchange& found,
                         Controller& controller);

}  // namespace sounding::web_chat
