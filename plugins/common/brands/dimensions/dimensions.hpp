// Finds which dimensions an answer speaks of for one brand.
#pragma once

#include "../words/ordinary_words.hpp"
#include "attribution.hpp"
#include "common/prose/lexicon.hpp"
#include "common/prose/prose.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace sounding::brand {

struct Dimension {
  std::string name;
  std::vector<std::string> keywords;
};

/// Marks in `said` the dimension of each keyword that is said of the brand.
void attribute(const prose::Prose& prose, std::span<const Mention> mentions, std::uint32_t brand,
               std::span<const Keyword> keywords, std::vector<bool>& said);

/// The same in one pass for the `most_owners` brands from `first_brand` on.
void attribute_to_all(const prose::Prose& prose, std::span<const Mention> mentions,
                      std::uint32_t first_brand, std::span<const Keyword> keywords,
                      std::span<Owner> owners);

class DimensionFinder {
 public:
  explicit DimensionFinder(const std::vector<Dimension>& dimensions);

  /// For each dimension, whether it is said of the brand. The result lasts until the next call.
  const std::vector<bool>& find(const prose::Prose& prose, std::span<const Mention> mentions,
                                std::uint32_t brand);

 private:
  struct Term {
    std::uint32_t dimension = 0;
    const OrdinaryWord* ambiguous = nullptr;
    bool less_is_better = false;
  };

  void find_keywords(Letters letters, std::span<const Mention> mentions);

  prose::Lexicon lexicon_;
  std::vector<Term> terms_;
  std::vector<prose::Hit> hits_;
  std::vector<Keyword> keywords_;
  std::vector<bool> said_;
};

}  // namespace sounding::brand
