#include "workbench/auth/sessions.hpp"

#include "workbench/auth/secrets.hpp"
#include "workbench/http/messages.hpp"

#include <sounding/digest.hpp>

namespace sounding::workbench {
namespace {

constexpr std::ptrdiff_t most_failures = 5;
constexpr Duration failure_memory = std::chrono::minutes(1);

std::string session_key(const std::string& token) { return "session/" + sha256(token); }

}  // namespace

void Sessions::count_try(const std::string& name, const std::string& address) {
  const Instant now = wall_time();
  std::erase_if(failures_, [&](const Try& each) { return now - each.time >= failure_memory; });
  if (std::ranges::count(failures_, address, &Try::address) >= most_failures)
    throw Refusal(
        429, "too_many_logins",
        Message("workbench.too_many_logins", "too many failed logins. Try again in a minute."));
  failures_.push_back({address, name, now});
}

/// Gives the password's digest.
std::string Sessions::check_password(const std::string& name, const std::string& password,
                                     const std::string& address) {
  count_try(name, address);
  std::string digest = people_.digest_of(name);
  if (!is_password_of(digest, password)) {
    throw Refusal(401, "wrong_password",
                  Message("workbench.wrong_password", "the name or the password is wrong"));
  }
  // Only for this name, or one's own password would buy more guesses at another's.
  std::erase_if(failures_,
                [&](const Try& each) { return each.address == address && each.name == name; });
  return digest;
}

/// A session holds its password's salt, so a new password ends it.
void Sessions::keep(const std::string& token, const std::string& name, const std::string& digest) {
  shared_state_.put(accounts_owner, session_key(token), salt_in(digest) + ' ' + name, nullptr,
                    unix_ms(wall_time() + session_life));
}

std::string Sessions::log_in(const std::string& name, const std::string& password,
                             const std::string& address) {
  const std::lock_guard lock(mutex_);
  std::string token = new_token();
  keep(token, name, check_password(name, password, address));
  return token;
}

void Sessions::change_password(const std::string& token, const std::string& name,
                               const std::string& current, const std::string& next,
                               const std::string& address) {
  const std::lock_guard lock(mutex_);
  check_password(name, current, address);
  people_.set_password(name, next);
  keep(token, name, people_.digest_of(name));
}

void Sessions::log_out(const std::string& token) {
  shared_state_.put(accounts_owner, session_key(token), "");
}

std::optional<User> Sessions::user_of(const std::string& token) {
  if (std::optional<User> user = find_user(token)) return user;
  // The page goes on asking while its user changes their password, and must not be logged out.
  const std::lock_guard lock(mutex_);
  return find_user(token);
}

std::optional<User> Sessions::find_user(const std::string& token) {
  const std::string session = shared_state_.get(accounts_owner, session_key(token));
  const std::size_t space = session.find(' ');
  if (space == std::string::npos) return std::nullopt;
  const std::string name = session.substr(space + 1);
  return session.substr(0, space) == salt_in(people_.digest_of(name)) ? people_.find(name)
                                                                      : std::nullopt;
}

}  // namespace sounding::workbench
