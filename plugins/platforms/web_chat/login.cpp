#include "login.hpp"

#include <algorithm>

namespace sounding::web_chat {
namespace {

using namespace std::chrono_literals;
using login::Hindrance;
using login::Standing;

/// Any input will do, since a stale layout is calibrated only after the login.
Json any_input(const ChatPage& page) {
  return Json::array({page["input"], Json{{"role", "textbox"}}});
}

Hindrance login_wall() {
  return {Standing::needs_login,
          Message("platform_web_chat.shows_login_wall", "The site asks for a login.")};
}

Task<Json> look_for_login(const ChatPage& page) {
  return page.look({{"input", any_input(page)}, {"logged_in", page["logged_in"]}});
}

std::optional<Hindrance> hindrance_in(const Json& seen, const Site& site) {
  const std::string origin = written_origin(seen.value("url", ""));
  if (!seen["challenge"].empty())
    return Hindrance{Standing::blocked,
                     Message("platform_web_chat.shows_challenge", "The site shows a challenge.")};
  if (!seen["logged_out"].empty() || std::ranges::count(site.origins, origin) == 0)
    return login_wall();
  if (seen["logged_in"].empty() && seen["input"].empty())
    return Hindrance{Standing::blocked, Message("platform_web_chat.shows_no_input",
                                                "The page shows no place to type a question.")};
  return std::nullopt;
}

/// Guests get an input too, and the button to log in may be drawn after it.
Task<std::optional<Hindrance>> settled_hindrance(const ChatPage& page) {
  const Call::Time settled = page.call.now() + login::time_for_a_wall;
  while (true) {
    const Json seen = co_await look_for_login(page);
    std::optional<Hindrance> hindrance = hindrance_in(seen, page.site);
    if (hindrance || !seen["logged_in"].empty() || page.call.now() >= settled) co_return hindrance;
    co_await page.call.sleep(100ms);
  }
}

Task<login::Access> access_to(const ChatPage& page) {
  const Json seen = co_await look_for_login(page);
  if (hindrance_in(seen, page.site)) co_return login::Access::barred;
  co_return seen["logged_in"].empty() ? login::Access::clear : login::Access::certain;
}

}  // namespace

Task<std::optional<Hindrance>> find_hindrance(const ChatPage& page) {
  Json anything = any_input(page);
  for (const Json& sign : page.obstacles()) anything.push_back(sign);
  try {
    const int status = co_await page.open();
    const bool has_loaded = co_await page.shows(anything, 15s);
    if (!has_loaded && status >= 400) {
      const Message said =
          Message("platform_web_chat.shows_http_error", "The site answered with HTTP {}.", status);
      const Hindrance error{login::standing_at(status), said};
      co_return error;
    }
    co_return co_await settled_hindrance(page);
  } catch (const Failure& failure) {
    if (failure.status != Status::login_needed) throw;
  }
  co_return login_wall();
}

Task<bool> wait_for_person(const ChatPage& page, ChatPage::Patience patience, bool reopen) {
  co_await page.use(true);
  if (reopen) co_await page.open();
  const auto look = [&page] { return access_to(page); };
  const login::Ending ending = co_await login::watch_person(page.call, patience, look);
  co_return ending == login::Ending::got_in;
}

}  // namespace sounding::web_chat
