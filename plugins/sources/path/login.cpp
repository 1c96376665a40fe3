#include "login.hpp"

#include "common/basics/login.hpp"
#include "library.hpp"

namespace sounding::path {
namespace {

using namespace std::chrono_literals;

std::optional<Venue> venue_named(Call call, const std::string& name) {
  const Site site = read_site(call, name);
  if (!site.home.empty()) return Venue{site, name, site.origins, site.home};
  std::optional<Venue> venue;
  for (const Version& version : Library(call).all()) {
    if (version.path.profile == name)
      venue = Venue::of(read_site(call, version.path.site), version.path);
  }
  return venue;
}

login::Hindrance hindrance_of(const Stop& stop) {
  if (stop.status == Status::login_needed) return {login::Standing::needs_login, stop.message};
  const bool is_down = stop.status == Status::transient || stop.status == Status::rate_limited;
  return {is_down ? login::Standing::unreachable : login::Standing::blocked, stop.message};
}

/// Nothing where the profile is logged in.
Task<std::optional<login::Hindrance>> find_hindrance(Tab& tab) {
  login::Hindrance wall{login::Standing::needs_login, login::asked_for()};
  try {
    co_await tab.open(tab.venue.home);
    const Json plain = Json::object();
    const Json seen = co_await await_login_state(tab, plain);
    if (const std::optional<Stop> obstacle = tab.obstacle_in(seen))
      co_return hindrance_of(*obstacle);
    if (seen["marks"].contains("logged_in")) co_return std::nullopt;
    if (const std::optional<Stop> error = tab.http_error()) co_return hindrance_of(*error);
    wall.message = Message("source_path.no_login_shown", "the page shows no login");
  } catch (const Failure& failure) {
    if (failure.status != Status::login_needed) throw;
  }
  co_return wall;
}

Message no_login_sign() {
  return Message("source_path.no_login_sign",
                 "The site has no `logged_in` sign to check the login by.");
}

Task<login::Access> access_to(Tab& tab) {
  const Json seen = co_await tab.glance();
  const bool lacks_sign =
      tab.venue.site.signs.contains("logged_in") && !seen["marks"].contains("logged_in");
  co_return tab.obstacle_in(seen) || lacks_sign ? login::Access::barred : login::Access::clear;
}

/// Nothing on the page ends the wait, and the look only fails once the window is closed.
Task<login::Access> look_at_window(Tab& tab) {
  co_await tab.glance();
  co_return login::Access::barred;
}

/// With no sign of a login to go by, the person says when it is done.
Task<Json> leave_to_person(Tab& tab) {
  tab.call.warn(
      Message("source_path.log_in_and_close",
              "Please log in to the site in the browser's window, and then close the window."));
  co_await tab.use(true);
  login::tell_of(tab.call, {login::Standing::unchecked, no_login_sign()});
  co_await tab.open(tab.venue.home);
  const auto look = [&tab] { return look_at_window(tab); };
  const login::Ending ending =
      co_await login::watch_person(tab.call, login::patience_in_a_command, look);
  const bool was_closed = ending == login::Ending::window_closed;
  const Message said =
      was_closed ? Message("source_path.window_closed",
                           "The window was closed. The site has no sign to check the login by.")
                 : Message("source_path.window_not_closed", "The window was never closed.");
  co_return login::result(tab.call, was_closed, login::Standing::unchecked, said);
}

}  // namespace

Task<Json> await_login_state(Tab& tab, const Json& survey) {
  const bool has_sign = tab.venue.site.signs.contains("logged_in");
  const Call::Time deadline = tab.now() + (has_sign ? 10s : login::time_for_a_wall);
  while (true) {
    Json seen = co_await tab.glance(survey);
    if (seen["marks"].contains("logged_in") || tab.obstacle_in(seen) || tab.now() >= deadline)
      co_return seen;
    co_await tab.call.sleep(100ms);
  }
}

Task<bool> wait_for_person(Tab& tab, Span patience, const std::string& address) {
  // The window stays, since a challenge may come back as soon as it is gone.
  tab.venue.has_window = true;
  tab.venue.is_watched = true;
  co_await tab.use(true);
  if (!address.empty()) co_await tab.open(address);
  const auto look = [&tab] { return access_to(tab); };
  const login::Ending ending = co_await login::watch_person(tab.call, patience, look);
  if (ending != login::Ending::got_in) co_return false;
  co_await tab.use();
  co_return true;
}

Task<Json> init_profile(Call call, const Json& request) {
  const std::string name = request["name"];
  std::optional<Venue> venue = venue_named(call, name);
  if (!venue) co_return Json::object({{"unknown", true}});
  const bool only_checks = request.value("check", false);
  const bool has_sign = venue->site.signs.contains("logged_in");
  if (only_checks && !has_sign)
    co_return login::result(call, false, login::Standing::unchecked, no_login_sign());

  venue->has_window = !request.value("headless", false);
  Tab tab(call, *venue);
  const bool starts_afresh = request.value("force", false) && !only_checks;
  co_await tab.use(starts_afresh);  // With no window to log in again, the old login is kept.
  const Json sign_out = {{"do", "sign_out"}};
  if (starts_afresh) co_await tab.perform(sign_out);
  if (!has_sign) co_return co_await leave_to_person(tab);

  std::optional<login::Hindrance> hindrance = login::Hindrance{
      login::Standing::needs_login, Message("source_path.login_cleared", "the login was cleared")};
  if (!starts_afresh) hindrance = co_await find_hindrance(tab);
  if (!hindrance) co_return login::logged_in(call);
  if (only_checks) {
    const Message advised =
        Message("source_path.advise_login", "{}. Run `sounding init-profile {}`.",
                hindrance->message, name);
    const bool is_down = hindrance->standing == login::Standing::unreachable;
    co_return login::result(call, false, hindrance->standing,
                            is_down ? hindrance->message : advised);
  }
  login::tell_of(call, *hindrance);
  call.warn(labelled(name, followed_by(hindrance->message, login::please_log_in())));
  const bool is_in = co_await wait_for_person(tab, login::patience_in_a_command, venue->home);
  co_return is_in ? login::logged_in(call) : login::never_logged_in(call, *hindrance);
}

}  // namespace sounding::path
