// A brand that the user tracks, with all that follows from its name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sounding::brand {

/// The target's place in every list of brands.
inline constexpr std::uint32_t target = 0;

/// What brands and products both have.
struct Named {
  std::string name;
  std::vector<std::string> aliases;
  std::vector<std::string> exclude;  ///< Phrases in which a name is not this one.
  std::vector<std::string> derived;  ///< Short and translated names that the user did not give.
  bool is_product = false;           ///< The user gave it to a brand in `products`.

  /// The name, then the aliases, then the derived names.
  std::vector<std::string> all_names() const {
    std::vector<std::string> names{name};
    names.insert(names.end(), aliases.begin(), aliases.end());
    names.insert(names.end(), derived.begin(), derived.end());
    return names;
  }
};

/// What is ranked. A product is ranked by itself only if it is the target, or the target's rival
/// within one brand.
struct Brand : Named {
  std::vector<Named> products;
  std::optional<std::uint32_t> parent;  ///< The brand that such a product also counts for.
  bool is_rival = true;                 ///< False for the target's own brand.
};

}  // namespace sounding::brand
