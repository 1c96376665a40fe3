// Times as ISO 8601 writes them.
#pragma once

#include <array>
#include <chrono>
#include <cstdio>
#include <string>

namespace sounding {

using UnixTime = std::chrono::sys_time<std::chrono::milliseconds>;

/// "2026-12-31T09:30:00": the date and the clock in UTC, with no zone.
inline std::string iso_date_time(UnixTime time) {
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(midnight);
  const auto second =
      static_cast<int>(std::chrono::floor<std::chrono::seconds>(time - midnight).count());
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02d",
                static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                static_cast<unsigned>(date.day()), second / 3600, second / 60 % 60, second % 60);
  return text.data();
}

/// "2026-12-31T09:30:00.250Z"
inline std::string iso_time_with_ms(UnixTime time) {
  const auto ms = (time - std::chrono::floor<std::chrono::seconds>(time)).count();
  return iso_date_time(time) + '.' + std::to_string(1000 + ms).substr(1) + 'Z';
}

/// "2026-12-31T17:30:00+08:00", for a zone that is `offset` ahead of UTC.
inline std::string iso_time_in_zone(UnixTime time, std::chrono::minutes offset) {
  const auto minutes = static_cast<int>(std::chrono::abs(offset).count());
  std::array<char, 32> zone{};
  std::snprintf(zone.data(), zone.size(), "%c%02d:%02d", offset.count() < 0 ? '-' : '+',
                minutes / 60, minutes % 60);
  return iso_date_time(time + offset) + zone.data();
}

}  // namespace sounding
