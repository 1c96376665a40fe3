#include "base/waiting.hpp"

namespace sounding {
namespace {

struct Group {
  std::size_t running;
  std::function<void()> on_error;
  std::exception_ptr error;
  Pending<> ended;
};

Detached run_member(Task<> task, Group& group) {
  try {
    co_await task;
  } catch (...) {
    if (!group.error) {
      group.error = std::current_exception();
      group.on_error();
    }
  }
  if (--group.running == 0) group.ended.resolve();
}

}  // namespace

struct Condition::Waiter {
  Pending<> woken;
  Loop::Guard timer;
};

Task<> Condition::wait(std::optional<Duration> at_most) {
  Waiter waiter;
  const auto place = waiters_.insert(waiters_.end(), &waiter);
  if (at_most) {
    waiter.timer = loop_.after(*at_most, [&] {
      waiters_.erase(place);
      waiter.woken.resolve();
    });
  }
  co_await waiter.woken;
}

bool Condition::notify_one() {
  if (waiters_.empty()) return false;
  Waiter* waiter = waiters_.front();
  waiters_.pop_front();
  waiter->timer = {};
  loop_.post([waiter] { waiter->woken.resolve(); });
  return true;
}

void Condition::notify_all() {
  while (notify_one()) {
  }
}

Task<Loop::Guard> Turnstile::enter() {
  if (std::exchange(taken_, true)) co_await queue_.wait();
  co_return Loop::Guard([this] { taken_ = queue_.notify_one(); });
}

Task<> run_together(std::vector<Task<>> tasks, std::function<void()> on_error) {
  if (tasks.empty()) co_return;
  Group group{tasks.size(), std::move(on_error), {}, {}};
  for (Task<>& task : tasks) run_member(std::move(task), group);
  co_await group.ended;
  if (group.error) std::rethrow_exception(group.error);
}

WorkerPool::WorkerPool(Loop& loop, std::size_t size) : loop_(loop) {
  threads_.reserve(size);
  for (std::size_t index = 0; index < size; ++index) {
    threads_.emplace_back(&WorkerPool::serve, this, index);
  }
}

WorkerPool::~WorkerPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

Task<> WorkerPool::run(std::function<void(std::size_t)> work) {
  const Loop::Guard hold = loop_.hold();
  Pending<> ended;
  std::exception_ptr error;
  {
    const std::lock_guard lock(mutex_);
    jobs_.emplace_back([&](std::size_t index) {
      try {
        work(index);
      } catch (...) {
        error = std::current_exception();
      }
      loop_.post([&] { ended.resolve(); });
    });
  }
  changed_.notify_one();
  co_await ended;
  if (error) std::rethrow_exception(error);
}

void WorkerPool::serve(std::size_t index) {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    const auto job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job(index);
  }
}

}  // namespace sounding
