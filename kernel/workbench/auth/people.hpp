#pragma once

#include "ledger/shared_state.hpp"
#include "workbench/auth/user.hpp"

#include <optional>

namespace sounding::workbench {

/// Under this owner, the ledger's state has people, sessions and tokens.
inline constexpr const char* accounts_owner = "kernel/accounts";

/// The first account. It is always an admin and cannot be removed, so nobody is ever locked out.
inline constexpr const char* admin = "admin";

/// Those who can log in. For any thread.
class People {
 public:
  explicit People(SharedState& shared_state) : shared_state_(shared_state) {}

  std::vector<User> all();
  std::optional<User> find(const std::string& name);

  /// Of the person's password. Empty where there is no such person.
  std::string digest_of(const std::string& name);

  /// Gives the person's random password, or nothing if the name is taken.
  std::optional<std::string> add(const User& person);

  /// Sessions that are open have the new rights at once.
  void change(const User& person);

  /// Each of these ends the person's sessions.
  void set_password(const std::string& name, const std::string& password);
  std::string reset_password(const std::string& name);
  void remove(const std::string& name);

 private:
  SharedState& shared_state_;
};

}  // namespace sounding::workbench
