#pragma once

#include "quantity.hpp"

namespace sounding::facts {

/// A year, a month or a day: 2024年, 二〇二四年三月, 2024-03-28, March 28, 2024. A year alone must
/// have its 年.
std::optional<Quantity> read_date(Letters letters, std::uint32_t at);

/// A bare number as a year, if it can be one.
std::optional<Quantity> as_year(const Quantity& number);

}  // namespace sounding::facts
