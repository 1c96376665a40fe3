#include "address.hpp"

#include "site_facts.hpp"

#include <curl/curl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libpsl.h>
#include <unicode/bytestream.h>
#include <unicode/idna.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <memory>
#include <stdexcept>
#include <vector>

namespace sounding::citing {
namespace {

constexpr std::size_t longest_address = 4096;

class Url {
 public:
  bool parse(const std::string& text) {
    constexpr unsigned flags = CURLU_DEFAULT_SCHEME | CURLU_ALLOW_SPACE;
    return curl_url_set(url_.get(), CURLUPART_URL, text.c_str(), flags) == CURLUE_OK;
  }

  std::string part(CURLUPart which, unsigned flags = 0) const {
    char* text = nullptr;
    curl_url_get(url_.get(), which, &text, flags);
    const std::unique_ptr<char, void (*)(void*)> owner(text, curl_free);
    return text == nullptr ? "" : text;
  }

 private:
  std::unique_ptr<CURLU, void (*)(CURLU*)> url_{curl_url(), curl_url_cleanup};
};

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

std::string unicode_host(const std::string& host) {
  UErrorCode status = U_ZERO_ERROR;
  static const std::unique_ptr<const icu::IDNA> idna(
      icu::IDNA::createUTS46Instance(UIDNA_NONTRANSITIONAL_TO_UNICODE, status));
  if (!idna) throw std::runtime_error("ICU has no data for domain names");
  std::string name;
  icu::StringByteSink<std::string> sink(&name);
  icu::IDNAInfo info;
  idna->nameToUnicodeUTF8(host, sink, info, status);
  if (name.ends_with('.')) name.pop_back();
  return name;
}

std::string site_of(const std::string& host) {
  for (const std::string_view site : separate_sites) {
    if (is_within(host, site)) return std::string(site);
  }
  const bool is_numeric = host.find_first_not_of("0123456789.") == std::string::npos;
  const char* domain = is_numeric ? nullptr : psl_registrable_domain(psl_builtin(), host.c_str());
  return domain == nullptr ? host : domain;
}

/// Escapes what must be escaped and nothing else, so that `/车` and `/%e8%bd%a6` are one path.
std::string evenly_escaped(std::string_view text) {
  std::string even;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    bool is_plain = byte > ' ' && byte < 0x7F && byte != '%';
    if (byte == '%' && text.size() - at > 2) {
      const char* digits = &text[at + 1];
      unsigned char meant = 0;
      if (std::from_chars(digits, digits + 2, meant, 16).ptr == digits + 2) {
        at += 2;
        byte = meant;
        is_plain = (byte < 0x7F && std::isalnum(byte) != 0) ||
                   std::string_view("-._~").find(static_cast<char>(byte)) != std::string_view::npos;
      }
    }
    if (is_plain) {
      even += static_cast<char>(byte);
    } else {
      even += fmt::format("%{:02X}", byte);
    }
  }
  return even;
}

bool is_tracking(std::string_view parameter, std::string_view host) {
  std::string name(take_until(parameter, '='));
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  for (auto [domain, patterns] : tracking) {
    if (!domain.empty() && !is_within(host, domain)) continue;
    while (!patterns.empty()) {
      const std::string_view pattern = take_until(patterns, ' ');
      const bool is_prefix = pattern.ends_with('*');
      if (is_prefix ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern) {
        return true;
      }
    }
  }
  return false;
}

std::string canonical_query(std::string_view query, std::string_view host) {
  std::vector<std::string_view> kept;
  while (!query.empty()) {
    const std::string_view parameter = take_until(query, '&');
    if (!parameter.empty() && !is_tracking(parameter, host)) kept.push_back(parameter);
  }
  std::ranges::sort(kept);
  return kept.empty() ? "" : fmt::format("?{}", fmt::join(kept, "&"));
}

std::string canonical_page(const Url& url, const std::string& host) {
  std::string page = host;
  if (const std::string port = url.part(CURLUPART_PORT, CURLU_NO_DEFAULT_PORT); !port.empty()) {
    page += ':' + port;
  }
  page += evenly_escaped(url.part(CURLUPART_PATH));
  while (page.ends_with('/')) page.pop_back();
  page += canonical_query(evenly_escaped(url.part(CURLUPART_QUERY)), host);

  // A single-page application keeps its path in the fragment.
  const std::string fragment = url.part(CURLUPART_FRAGMENT);
  const bool is_route = fragment.size() > 1 && (fragment[0] == '/' || fragment[0] == '!');
  return is_route ? page + '#' + evenly_escaped(fragment) : page;
}

}  // namespace

std::optional<Address> read_address(std::string_view url) {
  url = trimmed(url);
  if (url.size() > longest_address || url.find('\0') != std::string_view::npos) return {};
  if (url.starts_with("//")) url.remove_prefix(2);
  Url parsed;
  if (!parsed.parse(std::string(url))) return {};
  const std::string scheme = parsed.part(CURLUPART_SCHEME);
  // `mailto:a@b.com` reads as a user at b.com, and browsers end a host at a backslash.
  const std::string user = parsed.part(CURLUPART_USER) + parsed.part(CURLUPART_PASSWORD);
  const bool is_misread = !user.empty() && (url.find("://") == std::string_view::npos ||
                                            user.find('\\') != std::string::npos);
  if ((scheme != "http" && scheme != "https") || is_misread) return {};

  Address address{.host = unicode_host(parsed.part(CURLUPART_HOST))};
  std::string& host = address.host;
  if (host.find('.') == std::string::npos || host.find(' ') != std::string::npos) return {};
  address.site = site_of(host);
  for (const std::string_view prefix : mirror_prefixes) {
    if (host != address.site && host.starts_with(prefix)) host.erase(0, prefix.size());
  }
  address.page = canonical_page(parsed, host);
  return address;
}

std::optional<Address> address_of_source(std::string_view url, std::string_view title) {
  std::optional<Address> address = read_address(url);
  const auto leads_on = [&](std::string_view start) { return address->page.starts_with(start); };
  if (!address || std::ranges::none_of(titled_redirects, leads_on)) return address;
  address = read_address(title);
  if (!address || address->page != address->host) return {};
  address->page.clear();
  return address;
}

bool is_within(std::string_view host, std::string_view domain) {
  if (!host.ends_with(domain)) return false;
  host.remove_suffix(domain.size());
  return host.empty() || host.ends_with('.');
}

}  // namespace sounding::citing
