#pragma once

#include "host/instance.hpp"

namespace sounding {

/// Throws InputError if a reporter has the trait `prints` and this machine cannot print. No plugin
/// can find that out while it is being created. `browser` is the experiment's key of that name.
void check_printing(const Instances& reporters, const Json& browser);

}  // namespace sounding
