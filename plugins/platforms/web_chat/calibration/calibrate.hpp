#pragma once

#include "../site.hpp"

#include <sounding/call.hpp>

namespace sounding::web_chat {

/// Learns the site's layout, proves it, and saves what differs from `layout` in the profile's
/// notes. `layout` is the one in force, notes included. Gives the command's result, `{ready,
/// message}`.
Task<Json> calibrate(Call call, const Site& site, const Json& layout, bool has_controller);

}  // namespace sounding::web_chat
