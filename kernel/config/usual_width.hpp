#pragma once

#include <string>
#include <string_view>

namespace sounding {

/// With full-width letters, digits, signs and spaces, as a Chinese keyboard types them, in ASCII.
std::string in_usual_width(std::string_view text);

}  // namespace sounding
