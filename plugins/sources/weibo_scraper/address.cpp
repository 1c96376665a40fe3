#include "address.hpp"

#include <sounding/url.hpp>

namespace sounding::weibo {

std::optional<std::string> host_of(const std::string& url) {
  const auto parsed = ParsedUrl::parse(url);
  if (!parsed || !parsed->is_http_or_https()) return std::nullopt;
  std::string host = ascii_lower(parsed->part(CURLUPART_HOST));
  if (host.ends_with('.')) host.pop_back();
  return host;
}

}  // namespace sounding::weibo
