// What holds for every web address, whoever publishes it.
#pragma once

#include <sounding/text.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::citing {

/// All but the host are evenly escaped.
struct Url {
  std::string host;                ///< In small letters and Unicode.
  std::string port;                ///< Empty for the scheme's own.
  std::string path;                ///< With no last slash.
  std::vector<std::string> query;  ///< Each `name=value`, sorted.
  std::string route;               ///< A fragment in which a single-page application has its path.

  /// The value of the parameter `name`, unescaped. Nothing unless it has exactly one.
  std::optional<std::string> parameter(std::string_view name) const;

  /// With no scheme.
  std::string text() const;
};

/// Nothing unless `text` is a web address. Its scheme may be left out.
std::optional<Url> parse_url(std::string_view text);

/// Escapes what must be escaped and nothing else, so that `/车` and `/%e8%bd%a6` are one path.
std::string evenly_escaped(std::string_view text);

/// By the Public Suffix List. It is the host itself where there is none.
std::string_view registered_domain(const std::string& host);

/// False for `node.js`, whose ending is no top-level domain.
bool is_public(const std::string& host);

/// Whether `host` is `domain` or a subdomain of it.
bool is_within(std::string_view host, std::string_view domain);

/// `b.c` of `a.b.c`, and nothing of `c`.
std::string_view parent_of(std::string_view host);

/// Removes the text up to and with `separator`, and returns it without.
std::string_view take_until(std::string_view& text, char separator);

}  // namespace sounding::citing
