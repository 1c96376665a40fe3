// Values as YAML text.
#pragma once

#include <sounding/json.hpp>

#include <string>

namespace sounding {

/// Whether every reader of YAML takes it for this very text.
bool needs_no_quotes(const std::string& text);

/// On one line, as in `{a: [b, "1"]}`.
std::string flow_yaml(const Json& value);

}  // namespace sounding
