#include "browser/devtools.hpp"

#include <sounding/message_json.hpp>

namespace sounding::browser {
namespace {

constexpr Duration command_timeout = std::chrono::seconds(60);

Json lost(const Message& why) { return {{"error", write_message(why)}, {"lost", true}}; }

}  // namespace

DevTools::DevTools(Loop& loop, const os::ChildProcess& process)
    : loop_(loop),
      process_(process),
      reading_(loop.watch(process.socket(), true, false, [this](Loop::Readiness) { read(); })) {}

void DevTools::send(const std::string& method, Json params, const std::string& page,
                    Receiver receiver) {
  if (!connected_) {
    if (receiver)
      loop_.post(
          [receiver] { receiver(lost(Message("browser.closed", "the browser has closed"))); });
    return;
  }
  const std::int64_t id = ++last_id_;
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
  std::string bytes;
  const bool is_open = process_.receive(bytes);
  for (Packet& message : frames_.feed(bytes)) dispatch(std::move(message));
  if (!is_open) disconnect();
}

void DevTools::dispatch(Packet message) {
  if (!message.method.empty()) return on_event(message);
  const auto entry = waiting_.extract(message.id);
  if (!entry.empty()) entry.mapped().receiver(std::move(message.content));
}

void DevTools::disconnect() {
  connected_ = false;
  reading_ = {};
  retry_ = {};
  for (auto& [id, waiting] : std::exchange(waiting_, {})) {
    loop_.post([receiver = std::move(waiting.receiver)] {
      receiver(lost(Message("browser.lost", "the browser closed or stopped answering")));
    });
  }
}

}  // namespace sounding::browser
