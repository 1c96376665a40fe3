#include "browser/mirror.hpp"

#include "base/text.hpp"
#include "browser/gestures.hpp"

#include <sounding/message_json.hpp>

#include <algorithm>

namespace sounding::browser {
namespace {

/// The browser has up to three frames under way, and sends more only when they are acknowledged.
constexpr Duration time_for_frames = std::chrono::milliseconds(200);

Message kept_from_files() {
  return Message("browser.no_files", "This window cannot open, upload or download files.");
}

}  // namespace

Mirror::Mirror(Loop& loop, DevTools& devtools, Tab page, std::vector<std::string> origins,
               Onlooker onlooker)
    : loop_(loop),
      devtools_(devtools),
      tabs_{std::move(page)},
      origins_(std::move(origins)),
      onlooker_(std::move(onlooker)) {
  // For the whole browser, since a pop-up's first request is sent before it can be attached.
  const Json documents = Json::array({{{"resourceType", "Document"}}});
  devtools_.send("Fetch.enable", {{"patterns", documents}}, "", {});
  devtools_.send("Browser.setDownloadBehavior", {{"behavior", "deny"}, {"eventsEnabled", true}}, "",
                 {});
  devtools_.send("Target.setDiscoverTargets", {{"discover", true}}, "", {});
  prepare(tabs_.front());
  film();
}

Mirror::~Mirror() {
  for (std::size_t popup = 1; popup < tabs_.size(); ++popup)
    devtools_.send("Target.closeTarget", {{"targetId", tabs_[popup].target}}, "", {});
  for (const char* method :
       {"Page.stopScreencast", "Emulation.clearDeviceMetricsOverride", "Log.disable"})
    devtools_.send(method, {}, tabs_.front().session, {});
  devtools_.send("Fetch.disable", {}, "", {});
  hide();
}

void Mirror::hide() {
  if (onlooker_) std::exchange(onlooker_, {})(Json(), "");
}

void Mirror::ask(const std::string& method, Json params, std::function<void(const Json&)> then) {
  devtools_.send(method, std::move(params), "",
                 [life = std::weak_ptr(life_), then = std::move(then)](const Json& reply) {
                   if (!life.expired()) then(reply.value("result", Json::object()));
                 });
}

void Mirror::prepare(const Tab& tab) {
  const Json on = {{"enabled", true}};
  const Json size = {{"width", mirror_width},
                     {"height", mirror_height},
                     {"deviceScaleFactor", 1},
                     {"mobile", false}};
  devtools_.send("Page.enable", {}, tab.session, {});
  devtools_.send("Log.enable", {}, tab.session, {});
  devtools_.send("Page.setInterceptFileChooserDialog", on, tab.session, {});
  // A picture that is dragged would wait for the display's own mouse to let it go.
  devtools_.send("Input.setInterceptDrags", on, tab.session, {});
  devtools_.send("Emulation.setFocusEmulationEnabled", on, tab.session, {});
  devtools_.send("Emulation.setDeviceMetricsOverride", size, tab.session, {});
}

/// Beginning again gives a frame, also of a page that stands still.
void Mirror::film() {
  const std::string& session = tabs_.back().session;
  if (session.empty()) return;
  devtools_.send("Page.bringToFront", {}, session, {});
  devtools_.send("Page.stopScreencast", {}, session, {});
  devtools_.send("Page.startScreencast", {{"format", "jpeg"}, {"quality", 75}}, session, {});
}

void Mirror::take_frame(const Packet& event) {
  if (event.session == tabs_.back().session) show(event.content.value("data", ""));
  unacknowledged_.emplace_back(event.session, event.content.value("sessionId", Json()));
  if (unacknowledged_.size() > 1) return;
  acknowledging_ = loop_.after(time_for_frames, [this] {
    for (const auto& [session, frame] : std::exchange(unacknowledged_, {}))
      devtools_.send("Page.screencastFrameAck", {{"sessionId", frame}}, session, {});
  });
}

void Mirror::notice(const Packet& event) {
  if (!event.session.empty()) return notice_in_page(event);
  const std::string& method = event.method;
  const Json target = event.content.value("targetInfo", Json::object());
  if (method == "Fetch.requestPaused") guard(event.content);
  if (method == "Browser.downloadWillBegin") tell(kept_from_files());
  if (method == "Target.targetDestroyed") forget(event.content.value("targetId", ""));
  if (target.value("type", "") != "page") return;
  if (method == "Target.targetCreated" && target.contains("openerId"))
    follow_popup(target["targetId"]);
  if (method == "Target.targetInfoChanged") note_address(target["targetId"], target["url"]);
}

void Mirror::notice_in_page(const Packet& event) {
  const auto tab = std::ranges::find(tabs_, event.session, &Tab::session);
  if (tab == tabs_.end()) return;
  const std::string& method = event.method;
  const Json& params = event.content;
  if (method == "Page.screencastFrame") return take_frame(event);
  if (method == "Page.fileChooserOpened") tell(kept_from_files());
  // English only: the browser refuses file: and chrome: by itself, and says so in its log.
  if (method == "Log.entryAdded" &&
      params["entry"].value("text", "").starts_with("Not allowed to load local resource"))
    tell(kept_from_files());
  // An app's address, such as mailto:, makes no request.
  if (method == "Page.frameRequestedNavigation" && params["frameId"] == tab->target &&
      !params.value("url", "").starts_with("http") && !allows(params.value("url", "")))
    tell(Message("browser.no_apps", "This window cannot open other programs."));
  if (method != "Page.javascriptDialogOpening") return;
  // It is in no frame, and nothing can be read of the page while it is open.
  const bool is_leaving = params["type"] == "beforeunload";
  devtools_.send("Page.handleJavaScriptDialog", {{"accept", is_leaving}}, event.session, {});
  if (!is_leaving)
    tell(Message("browser.site_says", "The site says: {}", params.value("message", "")));
}

void Mirror::follow_popup(const std::string& target) {
  if (std::ranges::count(tabs_, target, &Tab::target) > 0) return;
  tabs_.push_back({target});
  const auto when_attached = [this, target](const Json& attached) {
    const auto tab = std::ranges::find(tabs_, target, &Tab::target);
    if (tab == tabs_.end() || !attached.contains("sessionId")) return;
    tab->session = attached["sessionId"];
    prepare(*tab);
    film();
  };
  ask("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}, when_attached);
}

void Mirror::forget(const std::string& target) {
  if (target == tabs_.front().target) return;
  if (std::erase_if(tabs_, [&](const Tab& tab) { return tab.target == target; }) > 0) film();
}

/// A frame inside a page may be from anywhere, as challenges and QR codes are.
void Mirror::guard(const Json& paused) {
  const Json request = {{"requestId", paused["requestId"]}};
  const std::string url = paused["request"]["url"];
  const std::string frame = paused.value("frameId", "");
  if (allows(url)) return devtools_.send("Fetch.continueRequest", request, "", {});
  const auto decide = [this, request, url, frame](const Json& found) {
    if (found.value("targetInfo", Json::object()).value("type", "iframe") == "iframe")
      return devtools_.send("Fetch.continueRequest", request, "", {});
    Json refusal = request;
    refusal["errorReason"] = "Aborted";
    devtools_.send("Fetch.failRequest", refusal, "", {});
    refuse(frame, url);
  };
  ask("Target.getTargetInfo", {{"targetId", frame}}, decide);
}

/// A page can also arrive with no request, as from a service worker.
void Mirror::note_address(const std::string& target, const std::string& url) {
  const auto tab = std::ranges::find(tabs_, target, &Tab::target);
  if (tab == tabs_.end()) return;
  if (allows(url)) {
    if (origin_of(std::exchange(tab->url, url)) != origin_of(url)) show();
    return;
  }
  if (tab == tabs_.begin()) {
    const std::string back = tab->url.empty() ? "about:blank" : tab->url;
    devtools_.send("Page.navigate", {{"url", back}}, tab->session, {});
  }
  refuse(target, url);
}

void Mirror::refuse(const std::string& target, const std::string& url) {
  refused_origin = origin_of(url).substr(0, 200);
  if (target != tabs_.front().target)
    devtools_.send("Target.closeTarget", {{"targetId", target}}, "", {});
  tell(Message("browser.kept_to_site",
               "{} was not opened, because this window stays on the site. Try another way to log "
               "in, or ask this machine's owner to add it to the site's login_origins.",
               refused_origin));
}

void Mirror::make(const Json& gesture) {
  const Tab& shown = tabs_.back();
  if (gesture["type"] == "close" && tabs_.size() == 1) was_closed = true;
  if (gesture["type"] == "close" && tabs_.size() > 1)
    devtools_.send("Target.closeTarget", {{"targetId", shown.target}}, "", {});
  if (shown.session.empty()) return;
  for (auto& [method, params] : commands_for(gesture))
    devtools_.send(method, std::move(params), shown.session, {});
}

void Mirror::tell(const Message& message) {
  last_notice_ = write_message(message);
  ++notices_;
  show();
}

void Mirror::show(const std::string& image) const {
  if (!onlooker_) return;
  const std::string& url = tabs_.back().url;
  onlooker_({{"origin", url.starts_with("http") ? origin_of(url) : ""},
             {"is_popup", tabs_.size() > 1},
             {"notice", last_notice_},
             {"notices", notices_}},
            image);
}

bool Mirror::allows(const std::string& url) const {
  return url.empty() || url.starts_with("about:blank") || url.starts_with("chrome-error:") ||
         std::ranges::count(origins_, origin_of(url)) > 0;
}

}  // namespace sounding::browser
