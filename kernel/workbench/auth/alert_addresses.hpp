// Secret addresses that an admin adds in the page, such as a chat group's. The machine's owner need
// not allow them, since nothing of the owner's goes there.
#pragma once

#include "base/os.hpp"
#include "config/environment.hpp"

#include <string>

namespace sounding::workbench {

/// Added to an address's variable, it names the secret with which messages to it are signed.
inline constexpr const char* alert_secret_ending = "_SECRET";

/// The variable of such an address, or of its secret.
inline bool is_alert_variable(const std::string& variable) {
  return variable.starts_with("ALERT_") && variable.size() <= 64 && is_variable_name(variable) &&
         os::variable(variable).empty();
}

}  // namespace sounding::workbench
