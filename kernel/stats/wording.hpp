// How numbers are written in the sentences of reports.
#pragma once

#include "base/phrase.hpp"

#include <cmath>
#include <cstdint>
#include <string>

namespace sounding {

/// With fewer, even a change in every question has a p-value above 0.05.
inline constexpr std::int64_t fewest_questions_to_tell = 6;

inline std::string value_text(double value, const Figure& figure) {
  if (figure.is_fraction()) return fmt::format("{:.1f}%", value * 100);
  return figure.unit == Unit::count ? fmt::format("{:.10g}", value) : fmt::format("{:.1f}", value);
}

/// A difference. That of two fractions is in percentage points, which this does not name.
inline std::string signed_text(double difference, const Figure& figure) {
  const double tenths = std::round(difference * (figure.is_fraction() ? 1000 : 10));
  return tenths == 0 ? "0.0" : fmt::format("{:+.1f}", tenths / 10);
}

inline Phrase difference_words(double difference, const Figure& figure) {
  const std::string number = signed_text(difference, figure);
  return figure.is_fraction() ? phrase("{} points", "{} 个百分点", number) : Phrase{number, number};
}

inline std::string p_text(double p_value) {
  return p_value < 0.001 ? "p < 0.001" : fmt::format("p = {:.3f}", p_value);
}

}  // namespace sounding
