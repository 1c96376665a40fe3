#pragma once

#include "base/child_process.hpp"
#include "base/loop.hpp"
#include "browser/frames.hpp"

#include <sounding/json.hpp>

#include <functional>
#include <map>
#include <string>

namespace sounding::browser {

/// The DevTools protocol over a browser's pipe.
class DevTools {
 public:
  /// A reply has `result` or `error`. One that never came has `error` and `lost`.
  using Receiver = std::function<void(Json reply)>;

  DevTools(Loop& loop, const os::ChildProcess& process);

  /// `receiver`, which may be empty, is called from the loop and in the order of the messages.
  void send(const std::string& method, Json params, const std::string& page, Receiver receiver);

  /// Fails every command that waits, and all later ones.
  void disconnect();

  bool is_connected() const { return connected_; }

  std::function<void(const Packet& event)> on_event;

 private:
  struct Waiting {
    Receiver receiver;
    Loop::Guard deadline;
  };

  void flush();
  void read();
  void dispatch(Packet message);

  Loop& loop_;
  const os::ChildProcess& process_;
  bool connected_ = true;
  std::int64_t last_id_ = 0;
  std::map<std::int64_t, Waiting> waiting_;
  Frames frames_;
  std::string unsent_;
  Loop::Guard reading_;
  Loop::Guard retry_;
};

}  // namespace sounding::browser
