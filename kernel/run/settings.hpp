#pragma once

#include <sounding/json.hpp>

#include <string>

namespace sounding {

/// A hash that is the same for any order of keys and of list items.
std::string fingerprint(const Json& json);

/// The fingerprint of all that decides a metric's figures besides the records: its parameters and
/// its judge's, the judge's method, and the model that it asks. `metric` and `judges` are as in a
/// report.
std::string settings_of(const Json& metric, const Json& judges, const Json& models);

}  // namespace sounding
