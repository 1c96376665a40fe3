#pragma once

#include "matcher.hpp"

#include <vector>

namespace sounding::brand {

/// The parts of a brand's names by which an answer might call it instead, each as a brand of its
/// own: 理想 for 理想汽车; 理想 and L9 for 理想L9.
std::vector<Brand> near_names(const Brand& brand);

}  // namespace sounding::brand
