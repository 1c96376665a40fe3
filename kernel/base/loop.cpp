#include "base/loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>

#include <atomic>
#include <map>

namespace sounding {
namespace {

namespace asio = boost::asio;
using std::chrono::steady_clock;
using std::chrono::system_clock;

std::atomic<std::int64_t>* virtual_clock = nullptr;

/// The loop wakes this often, so that a longer gap shows that the process was frozen.
constexpr Duration longest_wait = std::chrono::milliseconds(500);

struct Watch {
  asio::posix::stream_descriptor socket;
  std::function<void(Loop::Readiness)> ready;
};

void keep_waiting(const std::shared_ptr<Watch>& watch, Loop::Readiness readiness) {
  const auto event = readiness == Loop::Readiness::readable
                         ? asio::posix::descriptor_base::wait_read
                         : asio::posix::descriptor_base::wait_write;
  watch->socket.async_wait(event, [watch, readiness](const boost::system::error_code&) {
    if (watch->socket.is_open()) watch->ready(readiness);
    if (watch->socket.is_open()) keep_waiting(watch, readiness);
  });
}

Detached drive(Task<> task, bool& ended, std::exception_ptr& error) {
  try {
    co_await task;
  } catch (...) {
    error = std::current_exception();
  }
  ended = true;
}

}  // namespace

Instant wall_time() {
  if (virtual_clock != nullptr) return Instant(Duration(*virtual_clock));
  return std::chrono::time_point_cast<Duration>(system_clock::now());
}

void use_virtual_clock(std::atomic<std::int64_t>& microseconds) { virtual_clock = &microseconds; }

struct Loop::State {
  std::atomic<std::int64_t>& simulated() {
    return virtual_clock != nullptr ? *virtual_clock : own_clock;
  }

  Time time;
  Duration postponed{};  ///< Every timer is due this much later than its key says.
  Instant started = wall_time();
  steady_clock::time_point steady_start = steady_clock::now();
  std::atomic<std::int64_t> own_clock = started.time_since_epoch().count();
  int holds = 0;
  std::uint64_t timers_made = 0;
  std::map<std::pair<Instant, std::uint64_t>, std::function<void()>> timers;
  asio::io_context io{1};
};

Loop::Loop(Time time) : state_(new State{virtual_clock != nullptr ? Time::simulated : time}) {}
Loop::~Loop() = default;

Instant Loop::now() const {
  if (state_->time == Time::simulated) return Instant(Duration(state_->simulated()));
  return state_->started +
         std::chrono::duration_cast<Duration>(steady_clock::now() - state_->steady_start);
}

void Loop::post(std::function<void()> work) { asio::post(state_->io, std::move(work)); }

Loop::Guard Loop::after(Duration delay, std::function<void()> work) {
  const std::pair key(now() + delay - state_->postponed, ++state_->timers_made);
  state_->timers.emplace(key, std::move(work));
  return Guard([this, key] { state_->timers.erase(key); });
}

Loop::Guard Loop::watch(int socket, bool reading, bool writing,
                        std::function<void(Readiness)> ready) {
  auto watch = std::make_shared<Watch>(Watch{{state_->io, socket}, std::move(ready)});
  if (reading) keep_waiting(watch, Readiness::readable);
  if (writing) keep_waiting(watch, Readiness::writable);
  return Guard([watch] { watch->socket.release(); });
}

Loop::Guard Loop::hold() {
  ++state_->holds;
  return Guard([this] { --state_->holds; });
}

void Loop::run(Task<> task) {
  auto& [time, postponed, started, steady_start, own_clock, holds, timers_made, timers, io] =
      *state_;
  io.restart();
  const auto stay_running = asio::make_work_guard(io);
  bool ended = false;
  std::exception_ptr error;
  drive(std::move(task), ended, error);

  Instant awake = now();
  while (!ended) {
    const Instant last_awake = std::exchange(awake, now());
    // Time in which the process was frozen counts against no deadline, so that what has arrived
    // meanwhile is read.
    if (time == Time::real && awake - last_awake > 2 * longest_wait)
      postponed += awake - last_awake;
    const Duration wait =
        timers.empty() ? Duration::max() : timers.begin()->first.first + postponed - awake;
    if (wait <= Duration::zero()) {
      timers.extract(timers.begin()).mapped()();
    } else if (time == Time::simulated && (timers.empty() || holds > 0)) {
      io.run_one();
    } else if (time == Time::real) {
      io.run_one_for(std::min(wait, longest_wait));
    } else if (io.poll_one() == 0) {
      state_->simulated() += wait.count();
    }
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace sounding
