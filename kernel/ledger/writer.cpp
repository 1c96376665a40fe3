#include "ledger/writer.hpp"

namespace sounding {
namespace {

/// Commits start at least this far apart, which lets a busy run's writes gather.
constexpr std::chrono::milliseconds commit_interval(2);

}  // namespace

LedgerWriter::LedgerWriter(Loop& loop, std::unique_ptr<Ledger> ledger)
    : loop_(loop), ledger_(std::move(ledger)), thread_(&LedgerWriter::serve, this) {}

LedgerWriter::~LedgerWriter() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

Task<> LedgerWriter::commit(Write write) {
  const Loop::Guard hold = loop_.hold();
  Waiter settled;
  enqueue({std::move(write), &settled, {}});
  if (const std::exception_ptr error = co_await settled) std::rethrow_exception(error);
}

std::future<void> LedgerWriter::submit(Write write) {
  Job job{std::move(write), nullptr, std::promise<void>()};
  std::future<void> future = job.promise->get_future();
  enqueue(std::move(job));
  return future;
}

void LedgerWriter::enqueue(Job job) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  changed_.notify_one();
}

void LedgerWriter::settle(std::vector<Job>& jobs, const std::exception_ptr& error) {
  std::vector<Waiter*> waiters;
  for (Job& job : jobs) {
    if (job.promise) error ? job.promise->set_exception(error) : job.promise->set_value();
    if (job.waiter != nullptr) waiters.push_back(job.waiter);
  }
  loop_.post([waiters = std::move(waiters), error] {
    for (Waiter* waiter : waiters) waiter->resolve(error);
  });
}

void LedgerWriter::serve() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    std::vector<Job> jobs = std::exchange(jobs_, {});
    lock.unlock();

    const auto started = std::chrono::steady_clock::now();
    std::exception_ptr error;
    try {
      ledger_->transaction([&] {
        for (const Job& job : jobs) job.write(*ledger_);
      });
    } catch (...) {
      error = std::current_exception();
    }
    settle(jobs, error);
    std::this_thread::sleep_until(started + commit_interval);
  }
}

}  // namespace sounding
