#include "workbench/auth/tokens.hpp"

#include "base/text.hpp"
#include "workbench/auth/secrets.hpp"

#include <sounding/digest.hpp>

namespace sounding::workbench {
namespace {

std::string token_key(const std::string& id) { return "token/" + id; }

}  // namespace

std::vector<Token> Tokens::all() {
  std::vector<Token> tokens;
  for (const auto& [key, token] : shared_state_.entries(accounts_owner, token_key("")))
    tokens.push_back(read_as<Token>(Json::parse(token)));
  std::ranges::stable_sort(tokens, {}, &Token::created_at);
  return tokens;
}

std::string Tokens::add(Token& token) {
  std::string secret = "sounding_" + new_token();  // The prefix lets scanners find a leaked one.
  token.id = sha256(secret);
  change(token);
  return secret;
}

void Tokens::change(const Token& token) {
  shared_state_.put(accounts_owner, token_key(token.id), dump(Json(token)), nullptr,
                    unix_ms_of(token.expires_at));
}

void Tokens::revoke(const std::string& id) { shared_state_.put(accounts_owner, token_key(id), ""); }

std::optional<User> Tokens::user_of(const std::string& secret) {
  const std::string token = shared_state_.get(accounts_owner, token_key(sha256(secret)));
  if (token.empty()) return std::nullopt;
  User user = read_as<User>(Json::parse(token));
  user.name.insert(0, "token:");
  return user;
}

}  // namespace sounding::workbench
