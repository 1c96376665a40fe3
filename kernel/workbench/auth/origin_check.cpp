#include "workbench/auth/origin_check.hpp"

#include "base/os.hpp"
#include "base/text.hpp"
#include "workbench/auth/sessions.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <sstream>

namespace sounding::workbench {
namespace {

constexpr std::size_t longest_json = 2U << 20U;
constexpr std::size_t longest_upload = 32U << 20U;

/// "::1" of "[::1]:8810". The port is free, since a tunnel may change it.
std::string name_in(const std::string& host) {
  if (host.starts_with('[')) return host.substr(1, host.find(']') - 1);
  return ascii_lower(host.substr(0, host.find(':')));
}

/// Unlike a name, an address cannot be made to stand for another site and then for this machine.
bool is_address(const std::string& name) {
  in6_addr bytes{};
  return inet_pton(AF_INET, name.c_str(), &bytes) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &bytes) == 1;
}

void check_origin(const Request& request) {
  const std::string host = request.header("host");
  const std::string origin = request.header("origin");
  const std::string site = request.header("sec-fetch-site");
  const bool is_own = origin.empty() || origin == "http://" + host || origin == "https://" + host;
  const bool is_from_here = site.empty() || site == "same-origin" || site == "none";
  if (is_own && (is_from_here || !request.path.starts_with("/api/"))) return;
  throw Refusal(403, "wrong_origin",
                Message("workbench.wrong_origin", "the request comes from another site's page"));
}

void check_body(const Request& request) {
  if (request.body_size == SIZE_MAX)
    throw Refusal(411, "bad_request",
                  Message("workbench.no_length", "a body needs a Content-Length, and no encoding"));
  const bool is_upload = request.path == "/api/uploads";
  const std::size_t limit = is_upload ? longest_upload : longest_json;
  if (request.body_size > limit)
    throw Refusal(413, "too_large",
                  Message("workbench.body_limit", "the body may have {} MiB", limit >> 20U));
  // No form can send either type, and no other site's script without asking first.
  const char* const type = is_upload ? "application/octet-stream" : "application/json";
  if (!request.header("content-type").starts_with(type))
    throw Refusal(415, "bad_request",
                  Message("workbench.wrong_type", "the Content-Type must be {}", type));
}

}  // namespace

OriginCheck::OriginCheck(const std::string& host, int port,
                         const std::optional<Certificate>& certificate)
    : names_{"localhost", ascii_lower(host)},
      cookie_(fmt::format("sounding_{}=", port)),  // A browser shares cookies between ports.
      has_tls_(certificate.has_value()) {
  if (certificate) names_.insert(certificate->names().begin(), certificate->names().end());
  std::istringstream listed(os::variable("SOUNDING_WORKBENCH_HOSTS"));
  for (std::string name; std::getline(listed, name, ',');)
    names_.insert(ascii_lower(trimmed(name)));
  names_.erase("");
}

void OriginCheck::check(const Request& request) const {
  const std::string name = name_in(request.header("host"));
  const std::string wildcard = '*' + name.substr(std::min(name.find('.'), name.size()));
  if (!names_.contains(name) && !(wildcard != "*" && names_.contains(wildcard)) &&
      !is_address(name)) {
    throw Refusal(
        403, "wrong_host",
        Message("workbench.wrong_host",
                "the workbench is not known by that name. SOUNDING_WORKBENCH_HOSTS adds names."));
  }
  check_origin(request);
  if (request.method == "POST") return check_body(request);
  if (request.method != "GET")
    throw Refusal(405, "bad_request",
                  Message("workbench.wrong_method", "only GET and POST are taken"));
}

std::string OriginCheck::token_in(const Request& request) const {
  std::istringstream cookies(request.header("cookie"));
  for (std::string cookie; std::getline(cookies, cookie, ';');) {
    if (trimmed(cookie).starts_with(cookie_))
      return std::string(trimmed(cookie).substr(cookie_.size()));
  }
  return "";
}

std::string OriginCheck::cookie_for(const Request& request, const std::string& token) const {
  const bool is_secure = has_tls_ || request.header("origin").starts_with("https://");
  return fmt::format("{}{}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", cookie_, token,
                     token.empty() ? 0 : session_life.count(), is_secure ? "; Secure" : "");
}

void OriginCheck::secure(Response& response) {
  response.headers.insert(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"Cache-Control", "no-store"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
}

}  // namespace sounding::workbench
