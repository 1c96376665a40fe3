#include "modes.hpp"

namespace sounding::web_chat {
namespace {

using namespace std::chrono_literals;

enum class Setting : std::uint8_t { confirmed, absent, stuck };

Task<Setting> set(const ChatPage& page, const Json& control, ChatPage::Patience to_appear) {
  const bool is_off = member_of(control, "on").empty();
  const Json& state = member_of(control, is_off ? "off" : "on");
  const Json& click = member_of(control, "click");
  const Json clicks = click.is_array() ? click : Json::array({click});

  // That nothing matches `off` means little unless the control itself is there.
  if (!clicks.empty()) {
    const Json either = Json::array({state, clicks.front()});
    const bool is_there = co_await page.shows(either, to_appear);
    if (!is_there) co_return Setting::absent;
  }
  bool is_set = co_await page.shows(state, 0ms, is_off);
  if (is_set) co_return Setting::confirmed;
  for (const Json& target : clicks) co_await page.click(target);
  is_set = co_await page.shows(state, 2s, is_off);
  co_return is_set ? Setting::confirmed : Setting::stuck;
}

}  // namespace

Task<> set_mode(const ChatPage& page, bool deep) {
  const char* mode = deep ? "deep" : "quick";
  const Json& switches = member_of(page["modes"], mode);
  const std::string unconfirmed = std::string(mode) + " mode cannot be confirmed: ";
  // An empty list says that the site always answers in this mode.
  bool confirmed = page["modes"].contains(mode) && page["modes"][mode] == Json::array();
  for (const Json& control : switches) {
    const bool is_optional = member_of(control, "optional") == true;
    const Setting setting = co_await set(page, control, is_optional ? 0s : 5s);
    if (setting == Setting::stuck)
      co_await page.does_not_fit(unconfirmed + "its switch does not stay set");
    if (setting == Setting::absent && !is_optional)
      co_await page.does_not_fit(unconfirmed + "its switch is not on the page");
    confirmed = confirmed || (setting == Setting::confirmed && !(deep && is_optional));
  }
  if (deep && !confirmed) co_await page.does_not_fit(unconfirmed + "no switch is known for it");
}

Task<bool> turn_search_on(const ChatPage& page) {
  if (!page.knows("search")) co_return false;
  const Setting setting = co_await set(page, page["search"], 0s);
  if (setting == Setting::stuck) page.call.warn("the search switch does not stay on");
  co_return setting == Setting::confirmed;
}

}  // namespace sounding::web_chat
