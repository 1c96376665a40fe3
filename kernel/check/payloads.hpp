#pragma once

#include <sounding/json.hpp>

#include <string>

namespace sounding::check {

/// Throws a Breach unless the JSON fits the definition of this name in schemas/abi_v1.json.
void check_payload(const std::string& definition, const Json& json);

}  // namespace sounding::check
