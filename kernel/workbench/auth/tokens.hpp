#pragma once

#include "workbench/auth/people.hpp"

namespace sounding::workbench {

/// What a program may do in place of a person.
struct Token : User {
  std::string id;  ///< The hash of its secret.
  std::string created_by;
  std::string created_at;
  std::string expires_at;  ///< Empty for never.

  static void members(auto& self, auto& member) {
    member("id", self.id);
    User::members(self, member);
    member("created_by", self.created_by);
    member("created_at", self.created_at);
    member("expires_at", self.expires_at, Written::null_if_empty);
  }
};

/// The API tokens that have not expired. For any thread.
class Tokens {
 public:
  explicit Tokens(SharedState& shared_state) : shared_state_(shared_state) {}

  /// Oldest first.
  std::vector<Token> all();

  /// Sets the token's id, and gives its secret.
  std::string add(Token& token);
  void change(const Token& token);
  void revoke(const std::string& id);

  /// Named `token:NAME`, which no person can be.
  std::optional<User> user_of(const std::string& secret);

 private:
  SharedState& shared_state_;
};

}  // namespace sounding::workbench
