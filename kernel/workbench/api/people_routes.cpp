#include "workbench/api/people_routes.hpp"

#include "base/one_line.hpp"
#include "base/text.hpp"
#include "workbench/auth/tokens.hpp"
#include "workspace/clients.hpp"

#include <fmt/format.h>

namespace sounding::workbench {
namespace {

constexpr const char* rights_members = R"(
  "role": {"type": "string", "enum": ["viewer", "analyst", "admin"]},
  "clients": {"type": "array", "items": {"type": "string", "minLength": 1}, "default": []},
  "site_logins": {"type": "boolean", "default": false})";

constexpr const char* name_member = R"("name": {"type": "string"})";

[[noreturn]] void refuse_field(const char* field, const Message& message) {
  Refusal refusal(400, "bad_input", message);
  refusal.field = field;
  throw Refusal(std::move(refusal));
}

std::string name_in(const Json& body) {
  std::string name(trimmed(body["name"].get_ref<const std::string&>()));
  if (is_blank(name) || !is_one_line(name, 60) || name.starts_with('.') ||
      name.find_first_of("/\\:") != std::string::npos) {
    refuse_field("/name", Message("workbench.bad_name",
                                  "a name has up to 60 letters, does not begin with a dot, and has "
                                  "none of / \\ :"));
  }
  return name;
}

User rights_in(const Exchange& exchange, const Json& body, std::string name) {
  auto user = read_as<User>(body);
  user.name = std::move(name);
  user.site_logins = user.site_logins && user.role == UserRole::analyst;
  // An analyst who seemed to be limited to some clients would see them all.
  if (user.is_viewer() == user.clients.empty()) {
    refuse_field("/clients",
                 user.is_viewer()
                     ? Message("workbench.viewer_needs_client", "choose the viewer's client")
                     : Message("workbench.sees_all", "only a viewer is limited to some clients"));
  }
  for (const std::string& client : user.clients) check_client(exchange.workspace, client);
  return user;
}

/// The person whom the path names. Nobody's own account is changed here, nor the first.
std::string other_person(const Exchange& exchange, People& people) {
  const std::string& name = exchange.parts[0];
  if (!people.find(name)) throw not_found("such person");
  if (name == admin || name == exchange.user.name)
    throw Refusal(403, "forbidden",
                  Message("workbench.fixed_account",
                          "your own account and the first admin's cannot be changed here"));
  return name;
}

Response with_password(const User& person, const std::string& password) {
  Json json = person;
  json["password"] = password;
  return reply(json);
}

}  // namespace

Response list_people(const Exchange& exchange) {
  return reply(People(exchange.workspace.shared_state()).all());
}

Response add_person(const Exchange& exchange) {
  const Json body = exchange.body(fmt::format("{{{}, {}}}", name_member, rights_members).c_str(),
                                  {"name", "role"});
  const User person = rights_in(exchange, body, name_in(body));
  People people(exchange.workspace.shared_state());
  // Two who differ only in case or spacing could pass for each other as authors.
  const bool is_taken = std::ranges::any_of(people.all(), [&](const User& other) {
    return bare_wording(other.name) == bare_wording(person.name);
  });
  const std::optional<std::string> password = is_taken ? std::nullopt : people.add(person);
  if (!password) {
    Refusal refusal(409, "exists", Message("workbench.exists", "{} exists already", person.name));
    refusal.field = "/name";
    throw Refusal(std::move(refusal));
  }
  return with_password(person, *password);
}

Response change_person(const Exchange& exchange) {
  const Json body = exchange.body(fmt::format("{{{}}}", rights_members).c_str(), {"role"});
  People people(exchange.workspace.shared_state());
  const User person = rights_in(exchange, body, other_person(exchange, people));
  people.change(person);
  return reply(person);
}

Response reset_person(const Exchange& exchange) {
  People people(exchange.workspace.shared_state());
  const std::string name = other_person(exchange, people);
  return with_password(people.find(name).value(), people.reset_password(name));
}

Response remove_person(const Exchange& exchange) {
  People people(exchange.workspace.shared_state());
  people.remove(other_person(exchange, people));
  return reply(Json::object());
}

Response list_tokens(const Exchange& exchange) {
  return reply(Tokens(exchange.workspace.shared_state()).all());
}

Response add_token(const Exchange& exchange) {
  const char* const days = R"("days": {"type": "integer", "minimum": 1, "maximum": 3650})";
  const Json body = exchange.body(
      fmt::format("{{{}, {}, {}}}", name_member, rights_members, days).c_str(), {"name", "role"});
  const Instant now = wall_time();
  Token token{rights_in(exchange, body, name_in(body))};
  token.created_by = exchange.user.name;
  token.created_at = iso_time(unix_ms(now));
  if (body.contains("days"))
    token.expires_at = iso_time(unix_ms(now + std::chrono::days(body["days"].get<int>())));
  const std::string secret = Tokens(exchange.workspace.shared_state()).add(token);
  Json json = token;
  json["token"] = secret;
  return reply(json);
}

Response revoke_token(const Exchange& exchange) {
  Tokens tokens(exchange.workspace.shared_state());
  if (std::ranges::count(tokens.all(), exchange.parts[0], &Token::id) == 0)
    throw not_found("such token");
  tokens.revoke(exchange.parts[0]);
  return reply(Json::object());
}

void withdraw_client(SharedState& shared_state, const std::string& client) {
  const auto withdraw_in = [&client](auto accounts) {
    for (auto& user : accounts.all()) {
      if (std::erase(user.clients, client) > 0) accounts.change(user);
    }
  };
  withdraw_in(People(shared_state));
  withdraw_in(Tokens(shared_state));
}

}  // namespace sounding::workbench
