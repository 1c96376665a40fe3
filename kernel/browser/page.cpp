#include "browser/page.hpp"

#include "base/os.hpp"
#include "base/text.hpp"
#include "base/waiting.hpp"

#include <sounding/failure.hpp>

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>

namespace sounding::browser {

extern const char* const agent_script;

namespace {

std::filesystem::path find_browser(const std::string& wanted) {
  const std::string named = wanted.empty() ? os::variable("SOUNDING_BROWSER") : wanted;
  std::vector<std::string> names{"chromium",       "chromium-browser",
                                 "google-chrome",  "google-chrome-stable",
                                 "microsoft-edge", "microsoft-edge-stable"};
  if (!named.empty()) names = {named};
  for (const std::string& name : names) {
    if (auto program = os::find_program(name); !program.empty()) return program;
  }
  throw Failure(
      Status::blocked,
      named.empty()
          ? "no Chromium, Chrome or Edge is on PATH. Install one, or set SOUNDING_BROWSER."
          : "the browser " + named + " cannot be run");
}

std::vector<std::string> arguments_for(const std::filesystem::path& profile, bool window) {
  if (window && !os::has_display()) {
    throw Failure(Status::blocked, "a browser window is needed, but there is no display here");
  }
  std::vector<std::string> arguments{
      "--remote-debugging-pipe", "--user-data-dir=" + profile.string(), "--no-first-run",
      "--no-default-browser-check", "--hide-crash-restore-bubble",
      "--disable-background-networking", "--disable-component-update", "--disable-sync",
      "--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding",
      // The same key for cookies with and without a desktop, so that a login carries over.
      "--password-store=basic", "--use-mock-keychain",
      // Tall, so that most answers fit one screenshot.
      window ? "--window-size=1280,900" : "--window-size=1280,2000"};
  if (!window) {
    // Nobody sees a toolbar or a GPU's work here, and both take the time that five sites need.
    arguments.insert(arguments.end(), {"--headless", "--disable-gpu",
                                       "--disable-features=PreloadTopChromeWebUI,InitialWebUI,"
                                       "WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup"});
  }
  if (os::is_root()) arguments.emplace_back("--no-sandbox");
  arguments.emplace_back("about:blank");
  return arguments;
}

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

}  // namespace

std::string decode_base64(std::string_view text) {
  std::string bytes(text.size() / 4 * 3, '\0');
  EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                  reinterpret_cast<const unsigned char*>(text.data()),
                  static_cast<int>(text.size()));
  bytes.resize(text.substr(0, text.find('=')).size() * 3 / 4);
  return bytes;
}

Page::Page(Loop& loop, const std::string& program, const std::filesystem::path& profile,
           bool window)
    : has_window(window),
      loop_(loop),
      log_file_(profile / "sounding-browser.log"),
      process_(find_browser(program), arguments_for(profile, window), log_file_),
      devtools_(loop, process_) {
  devtools_.on_event = [this](const std::string& method, const Json& params) {
    on_event(method, params);
  };
}

Task<> Page::attach() {
  for (int tries = 0; frame_.empty() && tries < 200; ++tries) {
    Json reply = co_await exchange("Target.getTargets", Json());
    if (reply.contains("lost")) break;
    for (const Json& target : reply["result"]["targetInfos"]) {
      if (target["type"] == "page") frame_ = target["targetId"];
    }
    if (frame_.empty()) co_await Condition(loop_).wait(std::chrono::milliseconds(50));
  }
  if (frame_.empty()) {
    devtools_.disconnect();
    throw Failure(
        Status::transient,
        "the browser did not start. Another may have its profile open; see " + log_file_.string());
  }
  const Json flat = {{"targetId", frame_}, {"flatten", true}};
  const Json attached = co_await command("Target.attachToTarget", flat);
  page_ = attached["sessionId"];
  devtools_.send("Inspector.enable", {}, page_, {});
  // The renderer answers these, and may crash if it is sent elsewhere before it has.
  co_await command("Page.enable");
  const Json enabled = {{"enabled", true}};
  co_await command("Emulation.setFocusEmulationEnabled", enabled);
  const Json documents = Json::parse(R"({"patterns": [{"resourceType": "Document"}]})");
  co_await command("Fetch.enable", documents);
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
    throw Failure(Status::transient, reply["error"].value("message", method + " failed"));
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
  if (reply.contains("lost")) throw Failure(Status::transient, reply["error"]["message"]);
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
  co_await keep_session_cookies();
  devtools_.send("Browser.close", {}, "", {});
  devtools_.disconnect();
  process_.hang_up();
  Condition nothing(loop_);
  for (int tries = 0; tries < 500 && !process_.has_exited(); ++tries) {
    co_await nothing.wait(std::chrono::milliseconds(20));
  }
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
  if (method == "Fetch.requestPaused") guard_navigation(params);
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

void Page::overhear(const std::string& method, const Json& params) {
  constexpr std::size_t longest_body = 32U << 20U;
  if (method == "Network.requestWillBeSent" && overheard.state == "none" &&
      !overheard.url_contains.empty() && params["request"]["method"] != "OPTIONS" &&
      params["request"]["url"].get<std::string>().find(overheard.url_contains) !=
          std::string::npos) {
    overheard.request = params["requestId"];
    overheard.state = "open";
    stream_response();
  }
  if (params["requestId"] != overheard.request || overheard.state != "open") return;
  if (method == "Network.responseReceived") {
    overheard.status = params["response"].value("status", 0);
    if (!overheard.streaming) stream_response();
  }
  if (method == "Network.dataReceived") overheard.body += decode_base64(params.value("data", ""));
  // A page may cancel its own request once it has read all that it wants.
  if (method == "Network.loadingFinished" || method == "Network.loadingFailed")
    overheard.state = params.value("canceled", !params.contains("errorText")) ? "ended" : "broken";
  if (overheard.body.size() > longest_body) overheard.state = "broken";
}

/// Network.getResponseBody garbles a stream with no charset, and has nothing of an aborted one.
void Page::stream_response() {
  devtools_.send("Network.streamResourceContent", {{"requestId", overheard.request}}, page_,
                 [this, request = overheard.request](Json reply) {
                   if (!reply.contains("result") || request != overheard.request ||
                       std::exchange(overheard.streaming, true))
                     return;
                   overheard.body.insert(0,
                                         decode_base64(reply["result"].value("bufferedData", "")));
                 });
}

}  // namespace sounding::browser
