#include "browser/devtools.hpp"

namespace sounding::browser {
namespace {

constexpr Duration command_timeout = std::chrono::seconds(60);

Json lost(const char* why) { return {{"error", {{"message", why}}}, {"lost", true}}; }

}  // namespace

DevTools::DevTools(Loop& loop, const os::ChildProcess& process)
    : loop_(loop),
      process_(process),
      reading_(loop.watch(process.socket(), true, false, [this](Loop::Readiness) { read(); })) {}

void DevTools::send(const std::string& method, Json params, const std::string& page,
                    Receiver receiver) {
  if (!connected_) {
    if (receiver) loop_.post([receiver] { receiver(lost("the browser has closed")); });
    return;
  }
  const int id = ++last_id_;
  Json message = {{"id", id},
                  {"method", method},
                  {"params", params.is_null() ? Json::object() : std::move(params)}};
  if (!page.empty()) message["sessionId"] = page;
  if (receiver)
    waiting_[id] = {std::move(receiver), loop_.after(command_timeout, [this] { disconnect(); })};
  (unsent_ += dump(message)) += '\0';
  flush();
}

void DevTools::flush() {
  if (!process_.send(unsent_)) return disconnect();
  if (!unsent_.empty()) retry_ = loop_.after(std::chrono::milliseconds(2), [this] { flush(); });
}

void DevTools::read() {
  const std::size_t searched = received_.size();
  const bool is_open = process_.receive(received_);
  std::size_t start = 0;
  for (auto end = received_.find('\0', searched); end != std::string::npos;
       end = received_.find('\0', start)) {
    dispatch(Json::parse(std::string_view(received_).substr(start, end - start), nullptr, false));
    start = end + 1;
  }
  received_.erase(0, start);
  if (!is_open) disconnect();
}

void DevTools::dispatch(Json message) {
  if (!message.is_object()) return;
  if (message.contains("method")) return on_event(message["method"], message["params"]);
  const auto entry = waiting_.extract(message.value("id", 0));
  if (!entry.empty()) entry.mapped().receiver(std::move(message));
}

void DevTools::disconnect() {
  connected_ = false;
  reading_ = {};
  retry_ = {};
  for (auto& [id, waiting] : std::exchange(waiting_, {})) {
    loop_.post([receiver = std::move(waiting.receiver)] {
      receiver(lost("the browser closed or stopped answering"));
    });
  }
}

}  // namespace sounding::browser
