// Finds a model's quote in the answer, and tells whom the words there are about.
#pragma once

#include "common/brands/dimensions/dimensions.hpp"
#include "common/prose/prose.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

class QuoteFinder {
 public:
  /// `prose` has read `text`.
  QuoteFinder(std::string_view text, const prose::Prose& prose);

  /// The first few places with these words. Only Markdown, spacing and width may differ.
  std::vector<Range> find(std::string_view quote) const;

 private:
  std::u32string codes_;
  std::vector<std::uint32_t> letters_;  ///< The letter of each code.
};

/// Whom a passage is about, by the same rules that place a dimension's keyword.
class Passage {
 public:
  Passage(const prose::Prose& prose, std::span<const Mention> mentions, std::uint32_t brand,
          Range range);

  bool names_brand() const { return names_brand_; }

  /// Whether it measures something against the brand: 比蔚来好.
  bool compares_with_brand() const { return compares_with_brand_; }

  /// Whether it has any word besides names.
  bool has_words() const { return !words_.empty(); }

  /// With the brand's name in it, it must not say everything of others. Without, it must say
  /// nothing of others, and stand under the brand or after it.
  bool is_about_brand() const;

  /// Whether it has a keyword of the dimension, and says each such of other brands only.
  bool gives_to_others(const Dimension& dimension) const;

 private:
  bool is_of_others(std::uint32_t letter) const;

  Letters letters_;
  Range range_;
  std::vector<Keyword> words_;  ///< Each letter outside a name, as a keyword of its own.
  std::vector<bool> of_brand_;  ///< By letter of the passage.
  std::vector<bool> of_others_;
  bool names_brand_ = false;
  bool compares_with_brand_ = false;
  bool names_others_ = false;
  bool follows_brand_ = false;
};

}  // namespace sounding::brand
