#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

/// A product's name in two parts: 理想 and L9.
struct ModelName {
  std::string make;
  std::string model;
};

/// The parts of a name that starts with one of `makes`, with a well-known brand, or with a word
/// before a model's code.
std::optional<ModelName> split_model(const std::string& name,
                                     const std::vector<std::string>& makes = {});

/// Whether a name could be any maker's: G9, Model Y.
bool is_model_code(std::string_view name);

}  // namespace sounding::brand
