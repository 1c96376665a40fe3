#pragma once

#include "base/waiting.hpp"
#include "host/host_call.hpp"

namespace sounding {

/// Coroutines that serve a plugin's call, and that run to their end even if the call ends first.
class BackgroundTasks {
 public:
  explicit BackgroundTasks(Loop& loop) : loop_(loop), settled_(loop) {}

  /// Calls `done` later with the task's text or its failure. If the guard goes before that, it
  /// calls `abandoned` instead.
  [[nodiscard]] Loop::Guard start(Task<std::string> task, HostCall::Done done,
                                  std::function<void()> abandoned = {});

  /// Waits for all of them to end.
  Task<> drain();

 private:
  Detached serve(Task<std::string> task, std::shared_ptr<HostCall::Done> done);

  Loop& loop_;
  Condition settled_;
  int open_ = 0;
};

}  // namespace sounding
