#pragma once

#include <string>
#include <string_view>

namespace sounding {

/// The code of one of Excel's built-in number formats. Empty for General.
std::string_view builtin_number_format(int id);

/// A number as a cell with this format code shows it, but dates and times in ISO 8601, and
/// fractions and scientific notation as in General.
std::string show_number(double value, std::string_view code, bool dates_from_1904 = false);

}  // namespace sounding
