// The judge's parameters, and what they mean once checked.
#pragma once

#include "common/brands/dimensions/dimensions.hpp"
#include "common/brands/names/brand.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sounding::brand {

using Lists = std::map<std::string, std::vector<std::string>>;

struct Settings {
  std::string target_brand;
  std::vector<std::string> competitor_brands;
  Lists products;
  Lists aliases;
  Lists exclude;
  Lists domains;
  Lists known_brands;
  std::vector<std::string> not_brands;
  std::vector<std::string> key_dimensions;
  Lists dimension_keywords;
  bool opinions = false;
  std::optional<bool> use_llm;
  std::optional<std::string> llm;
};

/// The target first, then each competitor that is no product of another. Throws `bad_param` for a
/// mistake.
std::vector<Brand> tracked_brands(const Settings& settings);

/// Throws `bad_param` for exclusions and domains that would give meaningless figures.
void check_can_count(const Settings& settings, const std::vector<Brand>& brands);

/// Throws `bad_param` for a mistake.
std::vector<Dimension> key_dimensions(const Settings& settings);

/// The model to ask, or nothing in keyword mode. Throws `bad_param` for a mistake.
std::optional<std::string> model_to_ask(const Settings& settings);

}  // namespace sounding::brand
