#pragma once

#include "base/waiting.hpp"
#include "ledger/ledger.hpp"

namespace sounding {

/// Wakes coroutines when another process has changed the team's queue.
class QueueNotifier {
 public:
  QueueNotifier(Loop& loop, Ledger& ledger)
      : loop_(loop), listening_(ledger.sql().listen([&loop, shared = shared_] {
          loop.post([shared] {
            ++shared->count;
            shared->changed.notify_all();
          });
        })) {}

  std::uint64_t count() const { return shared_->count; }

  /// Waits for news after the `seen` count, but no longer than a second, since a lease runs out
  /// with no word, and no word comes through a pooler. A busy team always has news, so it also
  /// waits a little at least.
  Task<> wait(std::uint64_t seen) {
    Condition pause(loop_);
    co_await pause.wait(std::chrono::milliseconds(100));
    if (count() == seen) co_await shared_->changed.wait(std::chrono::milliseconds(900));
  }

 private:
  struct Shared {
    Condition changed;
    std::uint64_t count = 0;
  };

  Loop& loop_;
  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>(Shared{Condition(loop_)});
  std::unique_ptr<Lease> listening_;
};

}  // namespace sounding
