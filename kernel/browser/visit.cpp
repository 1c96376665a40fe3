#include "browser/visit.hpp"

#include "base/foreign_text.hpp"
#include "base/text.hpp"

#include <sounding/failure.hpp>

#include <algorithm>
#include <map>

namespace sounding::browser {
namespace {

using std::chrono::milliseconds;

Json mouse(const char* type, const Json& spot) {
  return {{"type", type}, {"x", spot["x"]}, {"y", spot["y"]}};
}

/// Whether the browser shows a page of its own for what the server answered.
bool may_stand_for_status(const std::string& error) {
  return error == "net::ERR_HTTP_RESPONSE_CODE_FAILURE" || error == "net::ERR_INVALID_RESPONSE" ||
         error == "net::ERR_INVALID_AUTH_CREDENTIALS";
}

/// The name of an action that aims at an element.
Message deed_of(const Json& action) {
  return recognised(action.value("do", ""),
                    {Message("browser.click", "click"), Message("browser.hover", "hover"),
                     Message("browser.scroll", "scroll"), Message("browser.fill", "fill")});
}

/// The words of agent/pointing.ts.
Message obstacle_at(const Json& spot) {
  return recognised(spot.value("problem", ""),
                    {Message("browser.no_match", "nothing visible matches"),
                     Message("browser.many_matches", "{} elements match", any_text),
                     Message("browser.disabled", "it is disabled"),
                     Message("browser.takes_no_text", "it takes no text"),
                     Message("browser.moving", "it is moving"),
                     Message("browser.opens_tab", "it opens another site in a new tab"),
                     Message("browser.covered", "it is covered by <{}>", any_text)});
}

}  // namespace

Task<Json> Visit::perform(Json action, std::string& bytes) {
  static const std::map<std::string, Task<Json> (Visit::*)(const Json&)> actions{
      {"use", &Visit::use},           {"open", &Visit::open},   {"back", &Visit::back},
      {"find", &Visit::look},         {"read", &Visit::look},   {"snapshot", &Visit::look},
      {"wait", &Visit::wait},         {"click", &Visit::click}, {"hover", &Visit::point},
      {"scroll", &Visit::point},      {"fill", &Visit::fill},   {"press", &Visit::press},
      {"listen", &Visit::listen},     {"heard", &Visit::heard}, {"screenshot", &Visit::screenshot},
      {"sign_out", &Visit::sign_out}, {"teach", &Visit::teach}, {"survey", &Visit::look},
      {"advance", &Visit::advance}};
  const std::string name = action.at("do");
  if (name != "use" && profile_ == nullptr)
    throw Failure(Status::internal, Message("browser.use_first", "the first action must be 'use'"));
  if (name == "remember") {
    profile_->remember(action.at("notes"));
    co_return Json::object();
  }
  if (!actions.contains(name))
    throw Failure(Status::internal,
                  Message("browser.no_action", "there is no browser action '{}'", name));
  const auto act = actions.at(name);
  const Loop::Guard limit = limit_loading(action);
  Json result = co_await (this->*act)(action);
  if (name == "heard" && result["state"] != "open") bytes = page().overheard.body;
  co_return result.is_null() ? Json::object() : std::move(result);
}

Page& Visit::page() const {
  if (abandoned)
    throw Failure(Status::cancelled, Message("browser.call_ended", "the call has ended"));
  Page* page = profile_->page.get();
  if (page == nullptr || !page->is_alive() ||
      (page->mirror() != nullptr && page->mirror()->was_closed))
    throw Failure(Status::transient, Message("browser.closed", "the browser has closed"));
  if (!page->refused_origin.empty()) {
    throw Failure(Status::login_needed,
                  Message("browser.led_away", "the site led to {}, which is outside its origins",
                          std::exchange(page->refused_origin, {})));
  }
  return *page;
}

/// While a document is on its way, the browser holds back all that is asked of the page.
Loop::Guard Visit::limit_loading(const Json& action) {
  if (!action.contains("limit_ms") || profile_ == nullptr) return {};
  return loop_.after(milliseconds(action.value("limit_ms", 0)), [this] {
    if (profile_->page && !abandoned) profile_->page->tell("Page.stopLoading");
  });
}

Task<> Visit::pause(Duration duration) {
  Condition nothing(loop_);
  co_await nothing.wait(duration);
}

Instant Visit::deadline_of(const Json& action) const {
  return loop_.now() + milliseconds(action.value("timeout_ms", 10'000));
}

Task<Json> Visit::poll(const char* function, const Json& action, bool (*accept)(const Json&)) {
  const Instant deadline = deadline_of(action);
  while (true) {
    Json result = co_await page().ask_agent(function, action);
    // Between two documents there is no result, and a short wait has no other to give.
    if (!result.is_null() && (accept(result) || loop_.now() >= deadline)) co_return result;
    if (loop_.now() >= deadline + std::chrono::seconds(10))
      throw Failure(Status::transient, Message("browser.keeps_loading", "the page keeps loading"));
    co_await pause(poll_interval);
  }
}

Task<Json> Visit::use(const Json& action) {
  if (profile_ == nullptr) {
    profile_ = &profile_named_(action.at("profile"));
    turn_ = co_await profile_->users.enter();
  }
  origins_ = action.at("origins").get<std::vector<std::string>>();
  login_origins_ = action.value("login_origins", std::vector<std::string>());
  const Desktop desktop = co_await launcher_.desktop();
  const bool is_for_person = action.value("person", false);
  if (is_for_person && !launcher_.onlooker) desktop.require();
  viewer_ = action.value("window", false) ? Viewer::run : Viewer::none;
  if (is_for_person) viewer_ = Viewer::person;
  if (profile_->page) take_over(*profile_->page);
  Json result = {{"attended", os::is_terminal(stdin) && desktop.exists()},
                 {"display", desktop.exists()},
                 {"notes", profile_->notes()}};
  co_return result;
}

void Visit::take_over(Page& page) const {
  page.origins = viewer_ == Viewer::person ? std::nullopt : std::optional(origins_);
  page.show_to(viewer_);
  if (viewer_ != Viewer::person || !launcher_.onlooker || !page.launch().has_window)
    return page.stop_mirroring();
  std::vector<std::string> within = origins_;
  within.insert(within.end(), login_origins_.begin(), login_origins_.end());
  page.mirror_to(launcher_.onlooker, std::move(within));
}

Task<> Visit::start_page() {
  std::unique_ptr<Page>& running = profile_->page;
  if (abandoned)
    throw Failure(Status::cancelled, Message("browser.call_ended", "the call has ended"));
  const bool will_do =
      running && running->is_alive() && running->launch().has_window == (viewer_ != Viewer::none) &&
      (running->launch().is_on_desktop || viewer_ != Viewer::person || launcher_.onlooker);
  if (!will_do) {
    if (const std::unique_ptr<Page> old = std::exchange(running, nullptr)) co_await old->close();
    co_await launcher_.start(*profile_, viewer_, abandoned);
  }
  take_over(*running);
  running->refused_origin.clear();
  running->overheard = {};
}

Task<Json> Visit::open(const Json& action) {
  const std::string url = action.at("url");
  if (!url.starts_with("http") || std::ranges::count(origins_, origin_of(url)) == 0) {
    throw Failure(
        Status::invalid_input,
        Message("browser.outside_origins", "{} is outside the allowed origins", origin_of(url)));
  }
  co_await start_page();
  const Json destination = {{"url", url}};
  const Json navigation = co_await page().command("Page.navigate", destination);
  page();  // It may have been led elsewhere.
  const std::string error = navigation.value("errorText", "");
  if (const Mirror* mirror = page().mirror();
      mirror != nullptr && !error.empty() && !mirror->refused_origin.empty()) {
    throw Failure(Status::blocked,
                  Message("browser.login_elsewhere",
                          "the site's login is at {}, which this machine's owner must first add to "
                          "its login_origins",
                          mirror->refused_origin));
  }
  Json state = {{"status", 0}};
  if (error.empty() || may_stand_for_status(error)) {
    const Json patience = {{"timeout_ms", 30'000}};
    state = co_await poll("state", patience, [](const Json& now) { return now["parsed"] == true; });
  }
  if (!error.empty() && state["status"] < 400) {
    throw Failure(Status::transient,
                  Message("browser.cannot_open", "{} cannot be opened: {}", origin_of(url), error));
  }
  co_return state;
}

Task<Json> Visit::back(const Json& /*action*/) {
  const Json history = co_await page().command("Page.getNavigationHistory");
  const int current = history["currentIndex"];
  if (current < 1)
    throw Failure(Status::invalid_input,
                  Message("browser.no_history", "there is no page to go back to"));
  const Json entry = {{"entryId", history["entries"][current - 1]["id"]}};
  co_return co_await page().command("Page.navigateToHistoryEntry", entry);
}

Task<Json> Visit::look(const Json& action) {
  const std::string function = action["do"];
  co_return co_await poll(function.c_str(), action, anything);
}

Task<Json> Visit::wait(const Json& action) {
  co_return co_await poll("check", action,
                          [](const Json& result) { return !result["met"].is_null(); });
}

Task<Json> Visit::aim(const Json& action) {
  Json spot =
      co_await poll("aim", action, [](const Json& result) { return !result.contains("problem"); });
  if (spot.contains("problem")) {
    throw Failure(Status::invalid_input,
                  Message("browser.cannot_aim", "cannot {} {}: {}", deed_of(action),
                          dump(action["target"]), obstacle_at(spot)));
  }
  if (spot["avoided"] == true) {
    throw Failure(Status::blocked,
                  Message("browser.avoided", "will not {} {}: it is among the controls to avoid",
                          deed_of(action), dump(action["target"])));
  }
  co_return spot;
}

Task<Json> Visit::advance(const Json& action) {
  const Json spot = co_await poll("advance", action, anything);
  if (spot["moved"] == 0 && action["views"] > 0) {
    // At its end, a list may load more only for a wheel that is really turned.
    Json event = mouse("mouseWheel", spot);
    event.update({{"deltaX", 0}, {"deltaY", 120}});
    co_await page().command("Input.dispatchMouseEvent", event);
  }
  Json result = {{"moved", spot["moved"]}};
  co_return result;
}

Task<Json> Visit::point(const Json& action) {
  const Json spot = co_await aim(action);
  Json event = mouse(action["do"] == "scroll" ? "mouseWheel" : "mouseMoved", spot);
  if (action["do"] == "scroll") event.update({{"deltaX", 0}, {"deltaY", action.at("pixels")}});
  co_return co_await page().command("Input.dispatchMouseEvent", event);
}

Task<Json> Visit::click(const Json& action) {
  const Json spot = co_await aim(action);
  co_await page().click(mouse("mousePressed", spot));
  Json clicked = {{"ref", spot["ref"]}};
  co_return clicked;
}

Task<Json> Visit::fill(const Json& action) {
  const Json select_all = {{"type", "rawKeyDown"}, {"commands", Json::array({"selectAll"})}};
  const Json text = {{"text", action.at("text")}};
  // An editor learns of a new selection a little later, so a second try is slower.
  for (const milliseconds settling : {milliseconds(0), milliseconds(300)}) {
    const Json input = co_await click(action);
    const Json expected = {{"target", input}, {"text", action["text"]}, {"timeout_ms", 1000}};
    const Json draft = co_await poll("typed", expected, anything);
    const bool has_draft = draft.value("text", "").find_first_not_of(" \n") != std::string::npos;
    if (has_draft) co_await page().command("Input.dispatchKeyEvent", select_all);
    co_await pause(settling);
    co_await page().command("Input.insertText", text);
    const Json typed = co_await poll("holds_text", expected,
                                     [](const Json& result) { return result["same"] == true; });
    if (typed["same"] == true) co_return Json();
  }
  throw Failure(Status::invalid_input, Message("browser.typed_otherwise",
                                               "the text read back from {} is not what was typed",
                                               dump(action["target"])));
}

Task<Json> Visit::press(const Json& action) {
  static const std::map<std::string, int> codes{
      {"Backspace", 8}, {"Tab", 9}, {"Enter", 13}, {"Escape", 27}};
  const std::string key = action.at("key");
  if (!codes.contains(key))
    throw Failure(Status::invalid_input,
                  Message("browser.unknown_key", "the key '{}' cannot be pressed", key));
  if (key == "Enter" && action.contains("avoid")) {
    const Json focus = co_await poll("focus", action, anything);
    if (focus["avoided"] == true)
      throw Failure(Status::blocked,
                    Message("browser.enter_avoided",
                            "will not press Enter: the focus is on a control to avoid"));
  }
  Json event = {
      {"type", "keyDown"}, {"key", key}, {"code", key}, {"windowsVirtualKeyCode", codes.at(key)}};
  if (key == "Enter") event["text"] = "\r";
  co_await page().command("Input.dispatchKeyEvent", event);
  event["type"] = "keyUp";
  co_return co_await page().command("Input.dispatchKeyEvent", event);
}

Task<Json> Visit::listen(const Json& action) {
  co_await page().listen(action.at("url_contains"));
  co_return Json();
}

Task<Json> Visit::heard(const Json& action) {
  const Instant deadline = deadline_of(action);
  const auto has_ended = [this] {
    return page().overheard.state == "ended" || page().overheard.state == "broken";
  };
  while (!has_ended() && loop_.now() < deadline) co_await pause(poll_interval / 2);
  Json result = {{"state", page().overheard.state}, {"status", page().overheard.status}};
  co_return result;
}

Task<Json> Visit::sign_out(const Json& /*action*/) {
  co_await start_page();
  for (const std::string& origin : origins_) {
    const Json storage = {{"origin", origin}, {"storageTypes", "all"}};
    co_await page().command("Storage.clearDataForOrigin", storage);
  }
  co_return co_await page().command("Network.clearBrowserCookies");
}

}  // namespace sounding::browser
