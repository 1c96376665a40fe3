#include "chat_page.hpp"

#include "common/basics/login.hpp"

#include <sounding/browser.hpp>

namespace sounding::web_chat {

Task<Json> ChatPage::perform(Json action, std::string* bytes) const {
  co_return co_await act(call, action, bytes);
}

Task<Json> ChatPage::use(bool person) const {
  return perform({{"do", "use"},
                  {"profile", site.profile},
                  {"origins", site.origins},
                  {"login_origins", site.login_origins},
                  {"window", !site.headless},
                  {"person", person}});
}

Task<int> ChatPage::open() const {
  const Json opening = {{"do", "open"}, {"url", site.url}};
  const Json opened = co_await act(call, opening);
  co_return member_of(opened, "status").is_number() ? opened["status"].get<int>() : 0;
}

Task<Json> ChatPage::press(const char* key) const {
  return perform({{"do", "press"}, {"key", key}});
}

Task<Json> ChatPage::click(const Json& target) const {
  return perform({{"do", "click"}, {"target", target}, {"timeout_ms", 5000}});
}

Task<> ChatPage::close_menu(Json button, Json item) const {
  bool is_closed = co_await shows(item, Patience(0), true);
  if (is_closed) co_return;
  co_await press("Escape");
  is_closed = co_await shows(item, Patience(700), true);
  if (!is_closed) co_await click(button);
}

Task<bool> ChatPage::shows(Json target, Patience patience, bool gone) const {
  Json wait = {{"do", "wait"}, {"timeout_ms", patience.count()}};
  wait["for"]["it"] = {{"target", std::move(target)}, {"gone", gone}};
  const Json waited = co_await act(call, wait);
  co_return !waited["met"].is_null();
}

Json ChatPage::obstacles() const {
  Json signs = Json::object();
  for (const auto& [name, common] : common_signs().items()) {
    const Json either = Json::array({(*this)[name.c_str()], common});
    signs[name] = narrowed(either, "outside", (*this)["turn"]);
  }
  return signs;
}

Task<Json> ChatPage::look(Json targets) const {
  targets.update(obstacles());
  const Json find = {{"do", "find"}, {"targets", std::move(targets)}};
  Json result = co_await act(call, find);
  result["found"]["url"] = result["url"];
  co_return std::move(result["found"]);
}

void ChatPage::mind_obstacles(const Json& seen) {
  if (!seen["challenge"].empty())
    throw Obstacle(Status::blocked,
                   Message("platform_web_chat.challenge", "the site shows a challenge"));
  if (!seen["logged_out"].empty()) throw Obstacle(Status::login_needed, login::asked_for());
}

Task<> ChatPage::does_not_fit(Message problem) const {
  const Message evidence = co_await photograph();
  throw Misfit(problem, evidence, advise_calibration(site));
}

Task<> ChatPage::mind_status(int status) const {
  if (status < 400) co_return;
  const Message problem = answered_with(status);
  if (status == 429) throw Failure(Status::rate_limited, problem);
  if (status >= 500) throw Failure(Status::transient, problem);
  const Message evidence = co_await photograph();
  const Message advice =
      site.headless
          ? Message("platform_web_chat.advise_window",
                    "Sites often refuse a browser that has no window, so remove `headless: true`.")
          : Message("platform_web_chat.advise_own_browser",
                    "See whether your own browser can open that address.");
  throw Trouble(Message("platform_web_chat.at_address", "{} for {}", problem, site.url), evidence,
                advice);
}

Task<Message> ChatPage::photograph() const {
  const Json screenshot = {{"do", "screenshot"}};
  try {
    const Json shot = co_await act(call, screenshot);
    co_return Message("platform_web_chat.screenshot", "A screenshot of the page is in {}",
                      shot.value("file", ""));
  } catch (const Failure& failure) {
    if (failure.status == Status::cancelled) throw;
    co_return Message("platform_web_chat.no_screenshot", "No screenshot could be taken: {}",
                      failure.message);
  }
}

Message answered_with(int http_status) {
  return Message("platform_web_chat.http_error", "the site answered with HTTP {}", http_status);
}

Message advise_login(const Site& site) {
  return Message("platform_web_chat.advise_login",
                 "Run `sounding init-profile {}`, with --config if an experiment sets up the site.",
                 site.name);
}

Message advise_calibration(const Site& site) {
  return Message("platform_web_chat.advise_calibration",
                 "Run `sounding init-profile {} --calibrate`, with --config if an experiment sets "
                 "up the site.",
                 site.name);
}

}  // namespace sounding::web_chat
