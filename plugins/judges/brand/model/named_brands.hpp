// The brands of a model's reply, and where the answer names them.
#pragma once

#include "common/brands/field/field_finder.hpp"
#include "common/brands/matching/tracker.hpp"
#include "quotes.hpp"
#include "reply.hpp"
#include "spelling_rules.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

class NamedBrands {
 public:
  /// `prose` has read `answer`. What the answer does not bear out is added to `dropped`.
  NamedBrands(Tracker& tracker, const SpellingRules& rules, const Asked& asked,
              std::string_view answer, const prose::Prose& prose, const QuoteFinder& quotes,
              const Reply& reply, DroppedParts& dropped);

  /// The tracked ones, and then those that the model found.
  const std::vector<Brand>& brands() const { return brands_; }
  const Matches& matches() const { return matches_; }

  /// Those that the model found and the answer names, in order.
  std::vector<OtherBrand> untracked() const;

  /// None for a tracked brand that the model missed.
  std::span<const Reply::Named* const> entries_of(std::uint32_t brand) const {
    return entries_[brand].given;
  }

  std::vector<std::string> counted_spellings(std::uint32_t brand) const;

  /// Whether any of the model's entries is in the answer at all.
  bool has_any() const;

  /// Whether the last entry is a brand of the answer that no earlier one gave.
  bool ends_with_new_brand() const;

  /// The spellings that a tracked brand did not get, since they were also given to another.
  const std::vector<std::string>& disputed() const { return disputed_; }

 private:
  struct Entry {
    std::vector<const Reply::Named*> given;
    std::vector<std::string> allowed;
    std::vector<std::string> overruled;
  };

  bool is_tracked(std::uint32_t brand) const { return brand < tracker_.brands().size(); }
  bool is_in_answer(const std::string& spelling) const;
  bool is_free(Range range) const { return overlapping(matches_.mentions, range).empty(); }
  std::optional<std::uint32_t> enter(const Reply::Named& named);
  std::uint32_t place_of(const Reply::Named& named);
  void enter_spelling(std::uint32_t brand, const std::string& spelling);
  void share_spellings();
  void find_mentions(const Asked& asked, const QuoteFinder& quotes);
  void note_overruled(std::uint32_t brand, const QuoteFinder& quotes);

  Tracker& tracker_;
  const SpellingRules& rules_;
  const prose::Prose& prose_;
  DroppedParts& dropped_;
  std::u32string prose_key_;
  std::u32string stored_key_;

  std::vector<Brand> brands_;
  std::vector<Entry> entries_;  ///< By brand.
  std::map<std::u32string, std::uint32_t> untracked_;
  std::map<std::u32string, std::vector<std::uint32_t>> claimants_;  ///< By spelling.
  std::vector<std::string> disputed_;
  std::optional<std::uint32_t> last_;
  bool has_a_spelling_ = false;
  Matches matches_;
};

}  // namespace sounding::brand
