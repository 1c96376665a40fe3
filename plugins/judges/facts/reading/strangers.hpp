#pragma once

#include "reading.hpp"

namespace sounding::facts {

/// Adds to the subjects whatever may be a product that nobody listed, and takes away the names of
/// parts and suppliers. It errs towards a stranger, whose figures are nobody's claims.
void settle_strangers(Reading& reading);

}  // namespace sounding::facts
