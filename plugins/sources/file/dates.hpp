#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sounding::file {

/// How a date with its year last, such as 03/04/2026, is read.
enum class DateOrder : std::uint8_t { unknown, day_first, month_first };

/// A date, perhaps with a time and a zone, in ISO 8601. Nothing for what is no date.
std::optional<std::string> iso_8601(std::string_view text, DateOrder order = DateOrder::unknown);

/// Finds the one order in which all of a column's dates exist.
class DateOrderSurvey {
 public:
  void add(std::string_view text);
  DateOrder order() const;

 private:
  bool fits_day_first_ = true;
  bool fits_month_first_ = true;
  bool depends_on_order_ = false;
};

}  // namespace sounding::file
