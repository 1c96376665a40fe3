// What a read-only link opens, with no login. Its address is its secret, and is never logged.
#pragma once

#include "workbench/http/messages.hpp"

namespace sounding {
class Workspace;
}

namespace sounding::workbench {

/// It is outside /api/, which no other site may link to.
inline constexpr const char* shared_prefix = "/shared/";

/// A page with the report's files, or one of them. All links that open nothing get the same page.
Response open_shared_link(const Request& request, Workspace& workspace);

/// For when that has thrown.
Response shared_link_trouble();

}  // namespace sounding::workbench
