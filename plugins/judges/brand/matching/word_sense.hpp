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

/// The trades that an answer is about.
class Topic {
 public:
  /// `trades` are those of the question, and of the brands that are surely named.
  Topic(Letters letters, const Trades& trades) : letters_(letters), trades_(trades) {}

  /// Whether the answer is about other trades than the brand's, as far as is known.
  bool is_foreign_to(const KnownBrand* brand);

 private:
  Letters letters_;
  Trades trades_;
  std::optional<Trades> by_words_;  ///< Rarely needed.
};

Reading read_name(Letters letters, std::span<const Candidate> candidates, std::size_t index,
                  Topic& topic);

}  // namespace sounding::brand
