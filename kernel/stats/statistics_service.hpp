#pragma once

#include <sounding/abi/statistics.h>

namespace sounding {

/// It keeps no state, so runs and the test host share it.
extern const sounding_statistics statistics_service;

}  // namespace sounding
