#pragma once

#include "base/loop.hpp"
#include "ledger/shared_state.hpp"

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace sounding::workbench {

inline constexpr const char* admin = "admin";
inline constexpr std::chrono::seconds session_life = std::chrono::days(14);

/// Passwords and sessions, of which the ledger keeps only hashes. For any thread.
class Accounts {
 public:
  explicit Accounts(SharedState& shared_state) : shared_state_(shared_state) {}

  /// Gives the admin a random password, unless there is one.
  std::optional<std::string> make_first_password();

  /// Gives the admin a new random password, and ends every session.
  std::string reset_password();

  /// Gives a new session's token. Throws a Refusal if the password is wrong, or if the client has
  /// tried too often.
  std::string log_in(const std::string& user, const std::string& password,
                     const std::string& client);
  void log_out(const std::string& token);

  /// Empty where there is no such session.
  std::string user_of(const std::string& token);

 private:
  void count_try(const std::string& client);

  SharedState& shared_state_;
  std::mutex mutex_;  ///< Also lets one scrypt run at a time, which bounds their memory.
  std::map<std::string, std::deque<Instant>> failures_;
};

}  // namespace sounding::workbench
