#pragma once

#include "base/loop.hpp"
#include "ledger/ledger.hpp"

#include <condition_variable>
#include <exception>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace sounding {

/// Commits writes on a thread of its own, in order. Writes that arrive together share one
/// transaction, so the cost of reaching the disk is paid once for all of them.
class LedgerWriter {
 public:
  using Write = std::function<void(Ledger&)>;

  LedgerWriter(Loop& loop, std::unique_ptr<Ledger> ledger);
  LedgerWriter(const LedgerWriter&) = delete;
  LedgerWriter& operator=(const LedgerWriter&) = delete;
  ~LedgerWriter();

  /// For the loop. Ends when the write is on the disk, or throws.
  Task<> commit(Write write);

  /// For any thread.
  std::future<void> submit(Write write);

 private:
  using Waiter = Pending<std::exception_ptr>;

  struct Job {
    Write write;
    Waiter* waiter;
    std::optional<std::promise<void>> promise;
  };

  void enqueue(Job job);
  void settle(std::vector<Job>& jobs, const std::exception_ptr& error);
  void serve();

  Loop& loop_;
  std::unique_ptr<Ledger> ledger_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Job> jobs_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace sounding
