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

/// A product's name in two parts: 理想 and L9.
struct ModelName {
  std::string make;
  std::string model;
};

/// The parts of a name that starts with one of `makes`, with a well-known brand, or with a word
/// before a model's code.
std::optional<ModelName> split_model(const std::string& name,
                                     const std::vector<std::string>& makes);

/// Whether a name could be any maker's: G9, Model Y.
bool is_model_code(std::string_view name);

}  // namespace sounding::brand
