#include "workbench/server.hpp"

#include "base/redaction.hpp"
#include "base/text.hpp"
#include "workbench/api/api.hpp"
#include "workbench/api/shared_links.hpp"
#include "workbench/auth/origin_check.hpp"
#include "workbench/auth/sessions.hpp"
#include "workbench/auth/tokens.hpp"
#include "workbench/http/listener.hpp"
#include "workbench/schedules/scheduler.hpp"
#include "workbench/service.hpp"

#include <fmt/format.h>

namespace sounding::workbench {

extern const char* const workbench_script;
extern const char* const workbench_style;

namespace {

constexpr const char* shell = R"(<!doctype html>
<html lang="zh-CN"><head><meta charset="utf-8"><title>Sounding</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="/icon.svg"><link rel="stylesheet" href="/page.css">
<script defer src="/page.js"></script></head>
<body><noscript>工作台需要 JavaScript。The workbench needs JavaScript.</noscript></body></html>)";

constexpr const char* icon = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="8" fill="#1f5fd0"/><circle cx="16" cy="10" r="2.6" fill="#fff"/>
<path d="M10.5 14.5a7 7 0 0 0 11 0M6.5 19a12.5 12.5 0 0 0 19 0" fill="none" stroke="#fff"
stroke-width="2.4" stroke-linecap="round"/></svg>)";

Response part_of_page(const std::string& path) {
  if (path == "/") return {.type = "text/html; charset=utf-8", .body = shell};
  if (path == "/page.js")
    return {.type = "text/javascript; charset=utf-8", .body = workbench_script};
  if (path == "/page.css") return {.type = "text/css; charset=utf-8", .body = workbench_style};
  if (path == "/icon.svg") return {.type = "image/svg+xml", .body = icon};
  throw not_found("such page");
}

std::string address_of(std::string host, int port, const std::optional<Certificate>& certificate) {
  if (host == "0.0.0.0" || host == "::")
    host = certificate ? certificate->usual_name().value_or("127.0.0.1") : "127.0.0.1";
  if (host.find(':') != std::string::npos) host = '[' + host + ']';
  return fmt::format("{}://{}:{}/", certificate ? "https" : "http", host, port);
}

/// Shorter ones are guessed.
constexpr std::size_t shortest_password = 10;

}  // namespace

struct Server::State {
  State(const ServerOptions& given, isolation::ProcessStarter& starter, const std::string& host,
        int port, const std::optional<Certificate>& certificate)
      : setup(given),
        listener(std::make_unique<Listener>(host, port, certificate)),
        address(address_of(host, listener->port(), certificate)),
        origin_check(host, listener->port(), certificate),
        service(setup, starter) {}
  ~State() { listener.reset(); }  // First, since requests use all the rest.

  /// Nobody, where a request needs no login. Throws a Refusal for one that is not to be read any
  /// further.
  std::optional<User> admit(const Request& request) {
    origin_check.check(request);
    if (!request.path.starts_with("/api/") || request.path == "/api/login") return std::nullopt;
    const std::string authorization = request.header("authorization");
    // A proxy in front may use the header for a scheme of its own.
    const bool has_token = ascii_lower(authorization).starts_with("bearer ");
    std::optional<User> user = has_token
                                   ? tokens.user_of(std::string(trimmed(authorization.substr(7))))
                                   : sessions.user_of(origin_check.token_in(request));
    if (user) return user;
    throw Refusal(401, "no_login",
                  has_token
                      ? Message("workbench.wrong_token", "the token is wrong, revoked or expired")
                      : Message("workbench.no_login", "log in first"));
  }

  Response log_in(const Request& request) {
    const Json body =
        checked_body(request, R"({"user": {"type": "string"}, "password": {"type": "string"}})",
                     {"user", "password"});
    const std::string name(trimmed(body.value("user", "")));
    const std::string token = sessions.log_in(name, body["password"], request.client);
    Response response = session_of(sessions.user_of(token).value());
    response.headers["Set-Cookie"] = origin_check.cookie_for(request, token);
    return response;
  }

  Response log_out(const Request& request) {
    sessions.log_out(origin_check.token_in(request));
    return {.body = "{}", .headers = {{"Set-Cookie", origin_check.cookie_for(request, "")}}};
  }

  Response change_password(const Request& request, const User& user) {
    const Json body =
        checked_body(request, R"({"current": {"type": "string"}, "new": {"type": "string"}})",
                     {"current", "new"});
    if (display_width(body.value("new", "")) < shortest_password)
      throw InputError(Message("workbench.short_password", "a password needs at least {} letters",
                               shortest_password));
    sessions.change_password(origin_check.token_in(request), user.name, body["current"],
                             body["new"], request.client);
    return session_of(user);
  }

  Response session_of(const User& user) const {
    return reply({{"user", user.name},
                  {"role", name_of(user.role)},
                  {"clients", user.clients},
                  {"site_logins", user.meets(Need::site_logins)},
                  {"version", SOUNDING_VERSION},
                  {"workspace", user.is_viewer() ? "" : setup.root.filename().string()},
                  {"shared", own.is_shared()}});
  }

  Response route(const Request& request) {
    const std::optional<User> user = admit(request);
    const auto is_post_to = [&](const char* path) {
      return request.method == "POST" && request.path == path;
    };
    if (is_post_to("/api/login")) return log_in(request);
    if (request.path.starts_with(shared_prefix)) return service.open_link(request);
    if (!user) return part_of_page(request.path);
    if (is_post_to("/api/logout")) return log_out(request);
    if (is_post_to("/api/password")) return change_password(request, *user);
    if (request.path == "/api/session") return session_of(*user);
    return service.answer(request, *user);
  }

  Response refuse(const Request& request, const std::exception_ptr& thrown) const {
    Response response = error_response(request, setup, thrown);
    OriginCheck::secure(response);
    return response;
  }

  std::optional<Response> screen(const Request& request) {
    try {
      if (const std::optional<User> user = admit(request); !user || user->is_viewer())
        throw Refusal(413, "too_large", Message("workbench.too_large", "the body is too large"));
      return std::nullopt;
    } catch (const std::exception&) {
      return refuse(request, std::current_exception());
    }
  }

  Response handle(const Request& request) {
    try {
      Response response = route(request);
      if (response.type == "application/json") response.body = redact_content(response.body);
      OriginCheck::secure(response);
      return response;
    } catch (const std::exception&) {
      return refuse(request, std::current_exception());
    }
  }

  const ServerOptions& setup;
  std::unique_ptr<Listener> listener;
  std::string address;
  OriginCheck origin_check;
  Workspace own{setup.root};
  Sessions sessions{own.shared_state()};
  Tokens tokens{own.shared_state()};
  Service service;
  Scheduler scheduler{setup, service};
};

Server::Server(const ServerOptions& setup, isolation::ProcessStarter& starter,
               const std::string& host, int port, const std::optional<Certificate>& certificate)
    : state_(std::make_unique<State>(setup, starter, host, port, certificate)) {
  state_->listener->start(std::bind_front(&State::screen, state_.get()),
                          std::bind_front(&State::handle, state_.get()));
}

Server::~Server() { close({}); }

std::string Server::address() const { return state_->address; }

void Server::close(Duration grace) {
  state_->scheduler.close();
  state_->service.close(grace);
}

}  // namespace sounding::workbench
