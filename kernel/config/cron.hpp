#pragma once

#include <bitset>
#include <chrono>
#include <string_view>

namespace sounding {

/// A five-field cron expression, over the days and minutes of a wall clock in no zone.
class Cron {
 public:
  using Minute = std::chrono::local_time<std::chrono::minutes>;

  /// Throws InputError, with no place, for one that is wrong or would never fire.
  explicit Cron(std::string_view expression);

  /// The first that it names, from this one on.
  Minute first_from(Minute start) const;

  bool has_day(std::chrono::local_days day) const;
  bool has_every_hour() const { return hours_.count() == 24; }
  std::size_t times_a_day() const { return hours_.count() * minutes_.count(); }

 private:
  using Values = std::bitset<60>;

  Values minutes_;
  Values hours_;
  Values days_;
  Values months_;
  Values weekdays_;              ///< Sunday is 0.
  bool needs_both_days_ = true;  ///< Otherwise a day of the month or of the week is enough.
};

}  // namespace sounding
