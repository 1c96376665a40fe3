#pragma once

#include "base/loop.hpp"
#include "base/reader.hpp"

#include <sounding/json.hpp>

#include <condition_variable>
#include <mutex>

namespace sounding::workbench {

/// The latest picture of a job's browser window, which is kept nowhere else. For any thread.
class JobWindow {
 public:
  /// As a browser::Onlooker.
  void show(Json state, std::string image);

  /// Waits a moment for a later `version` than the one that was `seen`.
  Json watch(std::size_t seen, const Reader& reader);

  bool is_open() const;

  /// Whether it is open, and nobody has asked for it in that time.
  bool is_unwatched_for(Duration span) const;

 private:
  using Clock = std::chrono::steady_clock;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Json state_;
  std::string image_;
  std::size_t version_ = 0;
  Clock::time_point watched_at_;
};

}  // namespace sounding::workbench
