// Works out what the user's list of names means: short names, and whose product is which.
#pragma once

#include "brand.hpp"

#include <map>
#include <string>
#include <vector>

namespace sounding::brand {

/// `names` starts with the target, and its first `listed` are the target and the competitors.
/// `owners` has the brand of each product that the user assigned to one.
std::vector<Brand> arrange(std::vector<Named> names, std::size_t listed,
                           const std::map<std::string, std::string>& owners);

}  // namespace sounding::brand
