// Which spellings a model may give to which brand. The user's lists come first.
#pragma once

#include "common/brands/dimensions/dimensions.hpp"
#include "common/brands/matching/matcher.hpp"
#include "reply.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

class SpellingRules {
 public:
  SpellingRules(std::span<const Brand> tracked, std::span<const Dimension> dimensions,
                const std::vector<std::string>& not_brands);

  /// The tracked brand that the user calls by this name.
  std::optional<std::uint32_t> owner_of(std::string_view name) const;

  /// The tracked brand that an entry is about: by its name, or else by a spelling.
  std::optional<std::uint32_t> identify(const Reply::Named& entry) const;

  /// A `brand` beyond the tracked ones is one that the model found.
  bool allows(std::uint32_t brand, std::string_view spelling) const;

 private:
  /// How many letters of a spelling are names, or parts of names: its brand's, and any one rival's.
  struct Overlap {
    std::uint32_t own = 0;
    std::uint32_t rival = 0;
  };

  Overlap overlap_of(Letters spelling, std::uint32_t brand) const;
  bool is_generic(Letters spelling) const;

  std::map<std::u32string, std::uint32_t> owners_;
  std::vector<std::vector<std::u32string>> excluded_;  ///< By tracked brand.
  std::set<std::u32string> not_brands_;
  prose::Lexicon parts_;
  std::vector<std::uint32_t> part_owners_;
  prose::Lexicon generic_;
};

}  // namespace sounding::brand
