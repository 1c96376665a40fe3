// Whether a stated figure is true of a product that has some values, as its versions do.
#pragma once

#include "quantity.hpp"

namespace sounding::facts {

enum class Agreement : std::uint8_t {
  differs,
  unsure,   ///< People would disagree on whether it is true.
  roughly,  ///< True as a hedge, a band or a part of a range.
  exactly,  ///< At the precision with which it is stated.
};

/// There must be values, all of the figure's dimension.
Agreement agreement_of(const Quantity& stated, std::span<const Quantity> values);

/// How many times larger or smaller it is than the nearest of the values.
double factor_between(const Quantity& stated, std::span<const Quantity> values);

}  // namespace sounding::facts
