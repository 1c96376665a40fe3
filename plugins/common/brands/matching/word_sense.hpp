// Decides whether a name that is also an ordinary word is used as the brand.
#pragma once

#include "terms.hpp"

#include <optional>

namespace sounding::brand {

enum class Reading : std::uint8_t {
  brand,
  doubtful_brand,
  brand_if_named_elsewhere,
  doubtful_word,
  word,
};

/// A place where the text has a term.
struct Candidate {
  Range range;
  const Term* term = nullptr;
  Reading reading = Reading::brand;
  const Bearer* bearer = nullptr;  ///< Null for a model that is nobody's.

  bool is_counted() const { return reading <= Reading::doubtful_brand; }
  bool is_tracked() const { return term->role < Role::make && bearer != nullptr; }
  bool is_untracked() const { return term->role == Role::make || term->role == Role::known; }
  bool is_brand() const { return is_counted() && (is_tracked() || is_untracked()); }
};

/// What an answer is about.
class Topic {
 public:
  /// `named` are the trades of the brands that it surely names.
  Topic(Letters letters, const Trades& asked, const Trades& named, bool has_tracked_name)
      : letters_(letters), asked_(asked), named_(named), has_tracked_name_(has_tracked_name) {}

  /// Whether its question, or another of its brands, is of a brand's trade.
  bool plainly_has(const KnownBrand& brand) const {
    return (brand.trades & (asked_ | named_)).any();
  }

  /// Whether the brand can be expected in it. One that is not well known can beside another tracked
  /// one.
  bool suits(const KnownBrand* brand);

  /// Whether it is about other trades than the brand's, as far as is known.
  bool is_foreign_to(const KnownBrand* brand);

 private:
  /// The trades that it or its question has the words of.
  const Trades& spoken_of();

  Letters letters_;
  Trades asked_;
  Trades named_;
  bool has_tracked_name_;
  std::optional<Trades> spoken_of_;  ///< Rarely needed.
};

Reading read_name(Letters letters, std::span<const Candidate> candidates, std::size_t index,
                  Topic& topic);

}  // namespace sounding::brand
