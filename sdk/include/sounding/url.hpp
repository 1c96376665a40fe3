// Addresses, read by the parser that also sends requests, so that the two cannot disagree.
// A plugin that includes this header links CURL::libcurl.
#pragma once

#include <sounding/text.hpp>

#include <arpa/inet.h>
#include <curl/curl.h>

#include <memory>
#include <optional>
#include <string>

namespace sounding {

class ParsedUrl {
 public:
  /// `flags` are those of curl_url_set(). Gives nothing for a text that is no address.
  static std::optional<ParsedUrl> parse(const std::string& text, unsigned flags = 0) {
    ParsedUrl url;
    if (curl_url_set(url.parts_.get(), CURLUPART_URL, text.c_str(), flags) != CURLUE_OK) {
      return std::nullopt;
    }
    return url;
  }

  /// Empty where the address lacks it.
  std::string part(CURLUPart which, unsigned flags = 0) const {
    char* text = nullptr;
    curl_url_get(parts_.get(), which, &text, flags);
    const std::unique_ptr<char, void (*)(void*)> owner(text, curl_free);
    return text == nullptr ? "" : text;
  }

  bool is_http_or_https() const {
    const std::string scheme = part(CURLUPART_SCHEME);
    return scheme == "http" || scheme == "https";
  }

 private:
  ParsedUrl() = default;

  std::unique_ptr<CURLU, void (*)(CURLU*)> parts_{curl_url(), curl_url_cleanup};
};

/// `host` is as ParsedUrl gives it: an IPv4 address in full, or an IPv6 one in brackets.
inline bool is_loopback_host(const std::string& host) {
  if (in_addr address{}; inet_pton(AF_INET, host.c_str(), &address) == 1) {
    return ntohl(address.s_addr) >> 24U == IN_LOOPBACKNET;
  }
  if (host.starts_with('[')) {
    in6_addr address{};
    return inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &address) == 1 &&
           (IN6_IS_ADDR_LOOPBACK(&address) ||
            (IN6_IS_ADDR_V4MAPPED(&address) && address.s6_addr[12] == IN_LOOPBACKNET));
  }
  const std::string name = ascii_lower(host);
  return name == "localhost" || name.ends_with(".localhost");
}

}  // namespace sounding
