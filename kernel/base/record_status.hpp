#pragma once

#include <string_view>

namespace sounding {

/// Whether a plugin may give a record this status.
inline bool is_record_status(std::string_view status) {
  return status == "ok" || status == "refused" || status == "truncated" || status == "failed";
}

}  // namespace sounding
