#pragma once

#include "brand.hpp"

#include <string>
#include <vector>

namespace sounding::brand {

/// The parts of a brand's names by which an answer might call it instead: 尚品 for 尚品宅配; 理想
/// and L9 for 理想L9.
std::vector<std::string> near_names(const Named& brand);

}  // namespace sounding::brand
