#pragma once

#include "mcp/messages.hpp"
#include "mcp/streams.hpp"
#include "mcp/toolbox.hpp"

#include <condition_variable>
#include <list>
#include <thread>

namespace sounding::mcp {

/// Answers one client. What needs the workspace gets a thread, so no call holds up another or its
/// own cancellation.
class Session {
 public:
  Session(const Toolbox& toolbox, Output& output) : toolbox_(toolbox), output_(output) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Waits for the requests in hand.
  ~Session();

  void take(std::string_view line);

  void await_answers(Duration at_most);

 private:
  struct Request {
    Json id;
    Era era = Era::handshake;
    std::string method;
    Json params;
    std::stop_source cancellation;
    bool is_answered = false;
    std::thread thread;
  };

  void take_request(const Json& id, const Json& message);
  void begin(Request request);
  void answer(Request& request);
  Json result_for(const Request& request, ToolCall& call) const;
  std::function<void(std::int64_t, std::int64_t)> progress_of(const Request& request);
  void cancel(const Json& id);

  const Toolbox& toolbox_;
  Output& output_;
  bool has_shaken_hands_ = false;
  std::mutex mutex_;
  std::condition_variable answered_;
  std::list<Request> in_hand_;
};

}  // namespace sounding::mcp
