#pragma once

#include "workbench/http/certificate.hpp"
#include "workbench/http/messages.hpp"

#include <optional>
#include <set>

namespace sounding::workbench {

/// Keeps other sites' pages from using the workbench through its user's browser.
class OriginCheck {
 public:
  /// `host` and `port` are what the workbench listens on, with the certificate if it has one.
  OriginCheck(const std::string& host, int port, const std::optional<Certificate>& certificate);

  /// Throws a Refusal for a wrong Host, Origin, method, type or size.
  void check(const Request& request) const;

  /// The session's token, or nothing.
  std::string token_in(const Request& request) const;

  /// The Set-Cookie header for a token. An empty one removes the cookie.
  std::string cookie_for(const Request& request, const std::string& token) const;

  /// Adds the headers that every response has, where it does not set its own.
  static void secure(Response& response);

 private:
  std::set<std::string> names_;
  std::string cookie_;
  bool has_tls_;
};

}  // namespace sounding::workbench
