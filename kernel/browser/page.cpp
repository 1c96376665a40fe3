#include "browser/page.hpp"

#include "base/text.hpp"
#include "base/waiting.hpp"

#include <sounding/digest.hpp>
#include <sounding/failure.hpp>
#include <sounding/message_json.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sounding::browser {

extern const char* const agent_script;

namespace {

constexpr const char* world_name = "sounding";

/// A world that has the agent keeps it, with its references and its listeners.
std::string agent_installer() {
  return fmt::format("if (!globalThis.soundingAgent) {{{}}}", agent_script);
}

std::string agent_call(const std::string& function, const Json& action) {
  // A DOMException, as for a bad selector, would arrive without its message.
  return fmt::format("soundingAgent({}, {}).catch(e => Promise.reject(Error(e.message)))",
                     dump(function), dump(dump(action)));
}

/// A tab that a script opens is not guarded, so an action that leads to one elsewhere fails.
void note_new_tab(const Json& opened, const std::vector<std::string>& origins,
                  std::string& refused) {
  const std::string origin = origin_of(opened.value("url", ""));
  if (opened.value("userGesture", false) && origin.starts_with("http") &&
      std::ranges::count(origins, origin) == 0)
    refused = origin;
}

/// Documents, and any whose address has this text.
Json requests_to_pause(std::string url_contains) {
  Json patterns = Json::array({{{"resourceType", "Document"}}});
  for (const std::string special : {"\\", "*", "?"})
    replace_all(url_contains, special, '\\' + special);
  if (!url_contains.empty()) patterns.push_back({{"urlPattern", '*' + url_contains + '*'}});
  return {{"patterns", patterns}};
}

}  // namespace

Page::Page(Loop& loop, Launch launch)
    : loop_(loop),
      launch_(std::move(launch)),
      process_(launch_.program, launch_.arguments, {launch_.log_file, launch_.variables}),
      devtools_(loop, process_) {
  devtools_.on_event = std::bind_front(&Page::route, this);
}

Task<> Page::find_page() {
  if (!launch_.opens_own_window) {
    const Json behind = {{"url", "about:blank"}, {"newWindow", true}, {"background", true}};
    const Json reply = co_await exchange("Target.createTarget", behind);
    if (reply.contains("result")) frame_ = reply["result"].value("targetId", "");
    co_return;
  }
  for (int tries = 0; frame_.empty() && tries < 200; ++tries) {
    Json reply = co_await exchange("Target.getTargets", Json());
    if (reply.contains("lost")) break;
    for (const Json& target : reply["result"]["targetInfos"]) {
      if (target["type"] == "page") frame_ = target["targetId"];
    }
    if (frame_.empty()) co_await Condition(loop_).wait(std::chrono::milliseconds(50));
  }
}

Task<bool> Page::attach() {
  co_await find_page();
  if (frame_.empty()) {
    devtools_.disconnect();
    co_await await_exit(std::chrono::seconds(2));
    co_return false;
  }
  if (launch_.has_window) devtools_.send("Target.setDiscoverTargets", {{"discover", true}}, "", {});
  const Json flat = {{"targetId", frame_}, {"flatten", true}};
  const Json attached = co_await command("Target.attachToTarget", flat);
  page_ = attached["sessionId"];
  devtools_.send("Inspector.enable", {}, page_, {});
  // The renderer answers these, and may crash if it is sent elsewhere before it has.
  co_await command("Page.enable");
  const Json enabled = {{"enabled", true}};
  co_await command("Emulation.setFocusEmulationEnabled", enabled);
  co_await command("Fetch.enable", requests_to_pause(""));
  for (int tries = 0; launch_.window && !launch_.window->find() && tries < 100; ++tries)
    co_await Condition(loop_).wait(std::chrono::milliseconds(50));
  if (launch_.window && !launch_.opens_own_window) launch_.window->send_to_back();
  co_return true;
}

void Page::show_to(Viewer viewer) {
  if (std::exchange(viewer_, viewer) == viewer || !launch_.is_on_desktop) return;
  if (viewer == Viewer::person) {
    if (launch_.window) launch_.window->bring_to_front();
    tell("Page.bringToFront");
  } else if (launch_.window) {
    launch_.window->refuse_keyboard();
  }
}

void Page::mirror_to(const Onlooker& onlooker, std::vector<std::string> within) {
  if (mirror_) return;
  mirror_ = std::make_unique<Mirror>(loop_, devtools_, Mirror::Tab{frame_, page_},
                                     std::move(within), onlooker);
}

Task<> Page::click(Json event) {
  const bool stays_behind = viewer_ == Viewer::run && launch_.window;
  const bool will_rise = stays_behind && !launch_.window->stay_in_place();
  // The browser hears from the display and from us separately, so the click must not come first.
  if (stays_behind) co_await command("Page.getFrameTree");
  for (const char* type : {"mousePressed", "mouseReleased"}) {
    event.update({{"type", type}, {"button", "left"}, {"clickCount", 1}});
    co_await command("Input.dispatchMouseEvent", event);
  }
  if (will_rise) launch_.window->send_to_back();
}

Task<Json> Page::exchange(std::string method, Json params) {
  const Loop::Guard hold = loop_.hold();
  Pending<Json> answered;
  // Not at once, since the waiter may destroy this page while DevTools is still reading.
  devtools_.send(method, std::move(params), page_, [&loop = loop_, &answered](Json reply) {
    loop.post(
        [&answered, reply = std::move(reply)]() mutable { answered.resolve(std::move(reply)); });
  });
  co_return co_await answered;
}

Task<Json> Page::command(std::string method, Json params) {
  Json reply = co_await exchange(method, std::move(params));
  if (reply.contains("error"))
    throw Failure(Status::transient, reply["error"].contains("message")
                                         ? read_message(reply["error"])
                                         : Message("browser.command_failed", "{} failed", method));
  co_return std::move(reply["result"]);
}

Task<Json> Page::ask_agent(std::string function, Json action) {
  std::string script = agent_call(function, action);
  if (world_ == 0) {
    // Chromium's renderer crashes if a world is made in a document that is still arriving.
    if (is_navigating_) co_return Json();
    const Json isolated = {{"frameId", frame_}, {"worldName", world_name}};
    Json world = co_await exchange("Page.createIsolatedWorld", isolated);
    world_ = world.contains("result") ? world["result"].value("executionContextId", 0) : 0;
    script = agent_installer() + script;
  }
  const Json evaluation = {{"expression", script},
                           {"contextId", world_},
                           {"awaitPromise", true},
                           {"returnByValue", true}};
  Json reply = co_await exchange("Runtime.evaluate", evaluation);
  if (reply.contains("lost")) throw Failure(Status::transient, read_message(reply["error"]));
  if (reply.contains("error")) {
    world_ = 0;
    co_return Json();
  }
  Json& value = reply["result"]["result"];
  if (!reply["result"].contains("exceptionDetails"))
    co_return Json::parse(value["value"].get<std::string>());
  const std::string description =
      value.value("description", reply["result"]["exceptionDetails"].value("text", ""));
  world_ = description.starts_with("ReferenceError") ? 0 : world_;
  if (world_ == 0) co_return Json();
  const std::string line = description.substr(0, description.find('\n'));
  const std::size_t colon = line.find(": ");
  throw Failure(Status::invalid_input, colon == std::string::npos ? line : line.substr(colon + 2));
}

Task<> Page::ask_each_document(std::string function, Json action) {
  if (standing_call_.empty()) {
    const Json binding = {{"name", "soundingTaught"}, {"executionContextName", world_name}};
    co_await command("Runtime.enable");
    co_await command("Runtime.addBinding", binding);
  }
  const Json script = {{"source", agent_installer() + agent_call(function, action)},
                       {"worldName", world_name}};
  const Json added = co_await command("Page.addScriptToEvaluateOnNewDocument", script);
  const Json former = {{"identifier", std::exchange(standing_call_, added["identifier"])}};
  if (former["identifier"] != "")
    co_await command("Page.removeScriptToEvaluateOnNewDocument", former);
}

void Page::note_teaching(const std::string& method, const Json& params) {
  if (method == "Runtime.bindingCalled")
    taught.push_back(Json::parse(params.value("payload", ""), nullptr, false));
  if (params.value("frameId", "") != frame_) return;
  if (method == "Page.frameRequestedNavigation") page_asked_to_leave_ = true;
  if (method != "Page.frameStartedNavigating") return;
  // What the page did not ask for was typed in the address bar.
  if (!std::exchange(page_asked_to_leave_, false) &&
      params["navigationType"] == "differentDocument")
    taught.push_back({{"event", "open"}, {"url", params["url"]}});
}

/// A login may live in a cookie with no expiry, which the browser would drop on closing.
Task<> Page::keep_session_cookies() {
  const Loop::Guard impatience =
      loop_.after(std::chrono::seconds(5), [this] { devtools_.disconnect(); });
  Json all = co_await exchange("Storage.getCookies", Json());
  Json kept = {{"cookies", Json::array()}};
  for (Json& cookie : all["result"]["cookies"]) {
    if (cookie["session"] != true) continue;
    cookie["expires"] = unix_ms(loop_.now() + std::chrono::days(30)) / 1000;
    kept["cookies"].push_back(cookie);
  }
  if (!kept["cookies"].empty()) co_await exchange("Storage.setCookies", kept);
}

Task<> Page::close() {
  // Its guard stays to the end, and nobody is kept looking meanwhile.
  if (mirror_) mirror_->hide();
  co_await keep_session_cookies();
  devtools_.send("Browser.close", {}, "", {});
  devtools_.disconnect();
  process_.hang_up();
  co_await await_exit(std::chrono::seconds(10));
  std::error_code ignored;
  if (!launch_.saved_tabs.empty()) std::filesystem::remove_all(launch_.saved_tabs, ignored);
}

Task<> Page::await_exit(Duration at_most) {
  Condition nothing(loop_);
  for (const Instant end = loop_.now() + at_most; loop_.now() < end && !process_.has_exited();)
    co_await nothing.wait(std::chrono::milliseconds(20));
}

/// A new tab would cover ours, which then hardly draws, and a new window would keep the keyboard.
void Page::close_if_opened_by_page(const Json& target) {
  if (viewer_ == Viewer::run && target.value("type", "") == "page" && target.contains("openerId"))
    devtools_.send("Target.closeTarget", {{"targetId", target["targetId"]}}, "", {});
}

/// Pop-ups, and requests that are paused for the whole browser, are only the mirror's.
void Page::route(const Packet& event) {
  if (mirror_) mirror_->notice(event);
  const bool is_own = event.session.empty() ? event.method.starts_with("Target.") &&
                                                  event.content.value("sessionId", page_) == page_
                                            : event.session == page_;
  if (is_own) on_event(event.method, event.content);
}

void Page::on_event(const std::string& method, const Json& params) {
  if (method == "Page.frameStartedNavigating" && params["frameId"] == frame_ &&
      params["navigationType"] != "sameDocument" &&
      params["navigationType"] != "historySameDocument") {
    is_navigating_ = true;
  }
  if (method == "Page.frameStoppedLoading" && params["frameId"] == frame_) is_navigating_ = false;
  if (method == "Page.frameNavigated" && params["frame"]["id"] == frame_) {
    world_ = 0;
    is_navigating_ = false;
  }
  if (!standing_call_.empty() && params.is_object()) note_teaching(method, params);
  if (method == "Fetch.requestPaused")
    params["resourceType"] == "Document" ? guard_navigation(params) : send_when_streaming(params);
  if (method == "Target.targetCreated") close_if_opened_by_page(params["targetInfo"]);
  if (method == "Page.windowOpen" && origins) note_new_tab(params, *origins, refused_origin);
  if (method == "Inspector.targetCrashed" || method == "Target.detachedFromTarget")
    devtools_.disconnect();
  if (method == "Page.javascriptDialogOpening" && origins) {
    devtools_.send("Page.handleJavaScriptDialog", {{"accept", params["type"] == "beforeunload"}},
                   page_, {});
  }
  if (method.starts_with("Network.") && params.contains("requestId")) overhear(method, params);
}

void Page::guard_navigation(const Json& paused) {
  const std::string origin = origin_of(paused["request"]["url"].get<std::string>());
  if (paused["frameId"] != frame_ || !origins || std::ranges::count(*origins, origin) > 0) {
    return devtools_.send("Fetch.continueRequest", {{"requestId", paused["requestId"]}}, page_, {});
  }
  refused_origin = origin;
  devtools_.send("Fetch.failRequest",
                 {{"requestId", paused["requestId"]}, {"errorReason", "Aborted"}}, page_, {});
}

Task<> Page::listen(std::string url_contains) {
  overheard = {.url_contains = url_contains};
  co_await command("Network.enable");
  co_await command("Fetch.enable", requests_to_pause(url_contains));
}

/// A response that has ended can no longer be streamed, and a short one may end at once.
void Page::send_when_streaming(const Json& paused) {
  stream_response(paused.value("networkId", ""), [this, id = paused["requestId"]] {
    devtools_.send("Fetch.continueRequest", {{"requestId", id}}, page_, {});
  });
}

void Page::overhear(const std::string& method, const Json& params) {
  constexpr std::size_t longest_body = 32U << 20U;
  if (method == "Network.requestWillBeSent" && overheard.state == "none" &&
      !overheard.url_contains.empty() && params["request"]["method"] != "OPTIONS" &&
      params["request"]["url"].get<std::string>().find(overheard.url_contains) !=
          std::string::npos) {
    overheard.request = params["requestId"];
    overheard.state = "open";
    stream_response(overheard.request);
  }
  if (params["requestId"] != overheard.request || overheard.state != "open") return;
  if (method == "Network.responseReceived") {
    overheard.status = params["response"].value("status", 0);
    if (!overheard.streaming) stream_response(overheard.request);
  }
  if (method == "Network.dataReceived") overheard.body += decode_base64(params.value("data", ""));
  // A page may cancel its own request once it has read all that it wants.
  if (method == "Network.loadingFinished" || method == "Network.loadingFailed")
    overheard.state = params.value("canceled", !params.contains("errorText")) ? "ended" : "broken";
  if (overheard.body.size() > longest_body) overheard.state = "broken";
}

/// Network.getResponseBody garbles a stream with no charset, and has nothing of an aborted one.
void Page::stream_response(const std::string& request, std::function<void()> then) {
  const auto on_reply = [this, request, then = std::move(then)](Json reply) {
    if (reply.contains("result") && request == overheard.request &&
        !std::exchange(overheard.streaming, true))
      overheard.body.insert(0, decode_base64(reply["result"].value("bufferedData", "")));
    if (then) then();
  };
  devtools_.send("Network.streamResourceContent", {{"requestId", request}}, page_, on_reply);
}

}  // namespace sounding::browser
