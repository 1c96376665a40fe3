#include "cli/stopper.hpp"

#include "base/blame.hpp"
#include "base/log.hpp"
#include "base/waiting.hpp"
#include "cli/output.hpp"

#include <cstdlib>

namespace sounding::cli {

Loop::Guard Stopper::stops(std::function<void(Duration)> stop) {
  const std::lock_guard lock(mutex_);
  stop_ = std::move(stop);
  if (is_stopped()) stop_({});
  return Loop::Guard([this] {
    const std::lock_guard later(mutex_);
    stop_ = {};
  });
}

bool Stopper::sleep_until(Instant time) const {
  // In short steps by the time of day, which goes on while the machine is suspended.
  constexpr Duration step = std::chrono::milliseconds(200);
  Loop loop;
  Condition nothing(loop);
  while (!is_stopped() && wall_time() < time)
    loop.run(nothing.wait(std::min(step, time - wall_time())));
  return !is_stopped();
}

void Stopper::on_signal(int number) {
  const auto now = std::chrono::steady_clock::now();
  if (!is_stopped()) {
    const std::lock_guard lock(mutex_);
    blame::note_stop_request();
    first_signal_ = number;
    first_signal_at_ = now;
    if (!stop_) return;
    stop_(seconds(options_.grace_s));
    if (!is_running) return;
    log::warn("stopping: calls in flight get {:g} s. Press Ctrl-C again to stop at once.",
              options_.grace_s);
    return;
  }
  // timeout(1) and some supervisors deliver one signal twice: to the process and to its group.
  if (number == first_signal_ && now - first_signal_at_ < std::chrono::milliseconds(20)) return;
  log::set_footer("");
  log::warn("stopped. The answers received are kept, and `sounding resume` goes on from here.");
  if (options_.wants_json()) print_json_error("stopped");
  std::fflush(stdout);
  std::_Exit(incomplete);
}

}  // namespace sounding::cli
