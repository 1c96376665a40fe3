// What is left to a person in the browser's window: logging in, or passing a site's check.
#pragma once

#include "messages.hpp"

#include <sounding/call.hpp>
#include <sounding/dialogue.hpp>
#include <sounding/message_json.hpp>

#include <chrono>
#include <cstdint>

namespace sounding::login {

/// A login wall may be drawn a moment after the rest of the page.
inline constexpr std::chrono::milliseconds time_for_a_wall{1500};

/// A run has other work waiting, and `init-profile` has none.
inline constexpr std::chrono::minutes patience_in_a_run{5};
inline constexpr std::chrono::minutes patience_in_a_command{15};

/// For one sample, so that an obstacle which always comes back does not reload the site for ever.
inline constexpr int most_pauses = 2;

/// What one look at the page shows.
enum class Access : std::uint8_t {
  barred,
  clear,    ///< Nothing is in the way, which counts once it has lasted.
  certain,  ///< No wall is to come.
};

enum class Ending : std::uint8_t { got_in, window_closed, timed_out };

/// Looks at the page until the person has got in. `look` gives a Task<Access>.
template <class Look>
Task<Ending> watch_person(Call call, std::chrono::milliseconds patience, const Look& look) {
  const Call::Time deadline = call.now() + patience;
  try {
    for (Call::Time last_barred = call.now(); call.now() < deadline;) {
      const Access access = co_await look();
      if (access == Access::barred) last_barred = call.now();
      if (access == Access::certain || call.now() - last_barred >= time_for_a_wall)
        co_return Ending::got_in;
      co_await call.sleep(std::chrono::milliseconds(250));
    }
  } catch (const Failure& failure) {
    if (failure.status != Status::transient) throw;
    call.info(failure.message);
    co_return Ending::window_closed;
  }
  co_return Ending::timed_out;
}

inline Message asked_for() {
  return Message("common_basics.login_asked_for", "the site asks for a login");
}

inline Message please_log_in() {
  return Message("common_basics.please_log_in",
                 "Please log in to the site in the browser's window.");
}

inline Message please_see_to(const Message& obstacle) {
  return Message("common_basics.please_see_to",
                 "{}. Please see to it in the browser's window; the run then goes on.", obstacle);
}

/// How a profile stands at its site, as the workbench's badge shows it.
enum class Standing : std::uint8_t { unchecked, logged_in, needs_login, blocked, unreachable };

NLOHMANN_JSON_SERIALIZE_ENUM(Standing, {{Standing::unchecked, "unchecked"},
                                        {Standing::logged_in, "logged_in"},
                                        {Standing::needs_login, "needs_login"},
                                        {Standing::blocked, "blocked"},
                                        {Standing::unreachable, "unreachable"}})

/// What keeps a profile from its site.
struct Hindrance {
  Standing standing;
  Message message;
};

inline Standing standing_at(int http_error) {
  return http_error >= 500 || http_error == 429 ? Standing::unreachable : Standing::blocked;
}

/// Before a wait for a person, who may never come back.
inline void tell_of(Call call, const Hindrance& hindrance) {
  Json said = write_message(hindrance.message);
  said["state"] = hindrance.standing;
  say(call, said);
}

/// The result of `init-profile`. The workbench keeps it, so it has the message's code too.
inline Json result(Call call, bool is_ready, Standing standing, const Message& message) {
  Json json = {{"ready", is_ready}, {"state", standing}};
  store_message(json, "message", message);
  json["message"] = call.translate(message);
  return json;
}

inline Json logged_in(Call call) {
  return result(call, true, Standing::logged_in, Message("common_basics.logged_in", "Logged in."));
}

inline Json never_logged_in(Call call, const Hindrance& hindrance) {
  return result(call, false, hindrance.standing,
                Message("common_basics.never_logged_in", "The page never showed a login."));
}

}  // namespace sounding::login
