#pragma once

#include "base/loop.hpp"
#include "workbench/auth/people.hpp"

#include <mutex>

namespace sounding::workbench {

inline constexpr std::chrono::seconds session_life = std::chrono::days(14);

/// Logging in and out. For any thread.
class Sessions {
 public:
  explicit Sessions(SharedState& shared_state) : shared_state_(shared_state) {}

  /// Gives a new session's token. Throws a Refusal if the password is wrong, or if the `address`
  /// has tried too often.
  std::string log_in(const std::string& name, const std::string& password,
                     const std::string& address);
  void log_out(const std::string& token);

  /// Ends the person's sessions but the one with this token. Throws as log_in() does.
  void change_password(const std::string& token, const std::string& name,
                       const std::string& current, const std::string& next,
                       const std::string& address);

  std::optional<User> user_of(const std::string& token);

 private:
  struct Try {
    std::string address;
    std::string name;
    Instant time;
  };

  void count_try(const std::string& name, const std::string& address);
  std::string check_password(const std::string& name, const std::string& password,
                             const std::string& address);
  void keep(const std::string& token, const std::string& name, const std::string& digest);
  std::optional<User> find_user(const std::string& token);

  SharedState& shared_state_;
  People people_{shared_state_};
  std::mutex mutex_;  ///< Also lets one scrypt run at a time, which bounds their memory.
  std::vector<Try> failures_;
};

}  // namespace sounding::workbench
