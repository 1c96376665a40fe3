#include "chat_page.hpp"

#include <sounding/browser.hpp>

namespace sounding::web_chat {

Task<Json> ChatPage::perform(Json action, std::string* bytes) const {
  co_return co_await act(call, action, bytes);
}

Task<Json> ChatPage::use(bool person) const {
  return perform({{"do", "use"},
                  {"profile", site.profile},
                  {"origins", site.origins},
                  {"window", !site.headless},
                  {"person", person}});
}

Task<Json> ChatPage::open() const { return perform({{"do", "open"}, {"url", site.url}}); }

Task<Json> ChatPage::click(const Json& target) const {
  return perform({{"do", "click"}, {"target", target}, {"timeout_ms", 5000}});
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
  if (!seen["challenge"].empty()) throw Obstacle(Status::blocked, "the site shows a challenge");
  if (!seen["logged_out"].empty())
    throw Obstacle(Status::login_needed, "the site asks for a login");
}

Task<> ChatPage::does_not_fit(std::string problem) const {
  const Json screenshot = {{"do", "screenshot"}};
  try {
    const Json shot = co_await act(call, screenshot);
    problem += ". A screenshot of the page is in " + shot.value("file", "");
  } catch (const Failure& failure) {
    problem += std::string(". No screenshot could be taken: ") + failure.what();
  }
  throw Failure(Status::blocked, problem + ". " + advise_init_profile(site, " --calibrate"));
}

std::string advise_init_profile(const Site& site, std::string_view flags) {
  return "Run `sounding init-profile " + site.name + std::string(flags) +
         "`, with --config if an experiment sets up the site.";
}

}  // namespace sounding::web_chat
