#pragma once

#include <string>
#include <string_view>

namespace sounding {

/// "https://example.com" of "https://example.com/explore", as it is written. Empty with no scheme.
inline std::string written_origin(std::string_view url) {
  const std::size_t scheme_end = url.find("://");
  if (scheme_end == std::string_view::npos) return {};
  return std::string(url.substr(0, url.find_first_of("/?#", scheme_end + 3)));
}

}  // namespace sounding
