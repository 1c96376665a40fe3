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
  Pending<std::exception_ptr> settled;
  enqueue({std::move(write), [this, &settled](const std::exception_ptr& error) {
             loop_.post([&settled, error] { settled.resolve(error); });
           }});
  if (const std::exception_ptr error = co_await settled) std::rethrow_exception(error);
}

std::future<void> LedgerWriter::submit(Write write) {
  const auto promise = std::make_shared<std::promise<void>>();
  std::future<void> future = promise->get_future();
  enqueue({std::move(write), [promise](const std::exception_ptr& error) {
             error ? promise->set_exception(error) : promise->set_value();
           }});
  return future;
}

void LedgerWriter::enqueue(Job job) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  changed_.notify_one();
}

void LedgerWriter::serve() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    const std::vector<Job> jobs = std::exchange(jobs_, {});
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
    for (const Job& job : jobs) job.settled(error);
    std::this_thread::sleep_until(started + commit_interval);
  }
}

}  // namespace sounding
