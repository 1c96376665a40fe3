#pragma once

#include "base/loop.hpp"
#include "config/cron.hpp"
#include "formats/node.hpp"

#include <sounding/json.hpp>

#include <memory>
#include <optional>

namespace sounding {

/// Of a text such as 30s, 10m, 6h or 1d. Nothing for any other, or outside 1s to 366d.
std::optional<Duration> interval_in(std::string_view text);

/// When an experiment is to run: the value of its key `schedule`.
class Schedule {
 public:
  /// Every mistake is an InputError with its place.
  explicit Schedule(const Node& written);

  /// As it was written.
  const Json& json() const { return json_; }

  /// An interval counts from `time`. A cron expression names each time of day once, also when the
  /// clocks change, except that one for every hour keeps its pace through the change.
  Instant next_after(Instant time) const;

  /// On average, over the year from `time`.
  double runs_a_month(Instant time) const;

 private:
  class Zone;

  Json json_;
  Duration interval_{};
  std::optional<Cron> cron_;
  std::shared_ptr<const Zone> zone_;
};

}  // namespace sounding
