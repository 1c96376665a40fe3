// Ways for the coroutines of one loop to wait for each other and for other threads.
#pragma once

#include "base/loop.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace sounding {

/// Waiters wake in order of arrival, after the notifying code has returned to the loop.
class Condition {
 public:
  explicit Condition(Loop& loop) : loop_(loop) {}

  Task<> wait(std::optional<Duration> at_most = {});
  bool notify_one();
  void notify_all();

 private:
  struct Waiter;
  Loop& loop_;
  std::list<Waiter*> waiters_;
};

/// Lets coroutines through one at a time, in order of arrival.
class Turnstile {
 public:
  explicit Turnstile(Loop& loop) : queue_(loop) {}

  /// The turn lasts as long as the guard.
  Task<Loop::Guard> enter();

 private:
  Condition queue_;
  bool taken_ = false;
};

/// Runs the tasks side by side until all have ended, then rethrows the first exception.
/// `on_error` is called as soon as there is one, and should make the others end.
Task<> run_together(std::vector<Task<>> tasks, std::function<void()> on_error);

/// Threads for work that would hold up the loop.
class WorkerPool {
 public:
  WorkerPool(Loop& loop, std::size_t size);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  std::size_t size() const { return threads_.size(); }

  /// Runs `work` with the index of the thread that takes it, and rethrows its exception.
  Task<> run(std::function<void(std::size_t)> work);

 private:
  void serve(std::size_t index);

  Loop& loop_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void(std::size_t)>> jobs_;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace sounding
