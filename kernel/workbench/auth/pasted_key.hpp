#pragma once

#include <string>

namespace sounding::workbench {

/// A key or an address, without what is copied along with one: spaces, quotes, "Bearer " and
/// "VARIABLE=". Throws InputError, which quotes none of it, where it cannot be one.
std::string pasted_key(std::string text, const std::string& variable, bool is_address);

}  // namespace sounding::workbench
