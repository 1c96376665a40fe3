#include "host/background_tasks.hpp"

namespace sounding {

Loop::Guard BackgroundTasks::start(Task<std::string> task, HostCall::Done done,
                                   std::function<void()> abandoned) {
  const auto receiver = std::make_shared<HostCall::Done>(std::move(done));
  serve(std::move(task), receiver);
  return Loop::Guard([receiver, abandoned = std::move(abandoned)] {
    if (std::exchange(*receiver, {}) && abandoned) abandoned();
  });
}

Detached BackgroundTasks::serve(Task<std::string> task, std::shared_ptr<HostCall::Done> done) {
  ++open_;
  Status status = Status::ok;
  std::string text;
  try {
    text = co_await task;
  } catch (...) {
    const Failure failure = current_failure();
    status = failure.status;
    text = failure.what();
  }
  loop_.post([this, done, status, text = std::move(text)] {
    if (*done) std::exchange(*done, {})(status, text);
    --open_;
    settled_.notify_all();
  });
}

Task<> BackgroundTasks::drain() {
  while (open_ > 0) co_await settled_.wait();
}

}  // namespace sounding
