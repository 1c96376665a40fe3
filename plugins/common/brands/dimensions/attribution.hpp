// Decides, clause by clause, which brands a keyword is said of.
#pragma once

#include "../matching/mention.hpp"

#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace sounding::brand {

/// Whom some words are about. Where several brands are asked for, each has a bit, from `brand` up.
enum class Owner : std::uint64_t { nobody, others, brand };

inline constexpr std::uint32_t most_owners = 63;

constexpr Owner owner_at(std::uint32_t place) { return std::bit_cast<Owner>(2ULL << place); }
constexpr bool has_brand(Owner owner) { return owner >= Owner::brand; }

/// Beside a brand that is asked for, the others do not matter.
constexpr Owner joined(Owner one, Owner other) {
  const auto bits = static_cast<std::uint64_t>(one) | static_cast<std::uint64_t>(other);
  return std::bit_cast<Owner>(bits > 1 ? bits & ~1ULL : bits);
}

struct Keyword {
  Range range;
  std::uint32_t dimension = 0;
  bool less_is_better = false;
};

/// A name, or a list of names, that something can be said of.
struct Subject {
  Range range;
  Owner owner = Owner::others;
  bool in_brackets = false;
};

class Attribution {
 public:
  /// Marks in `said` the dimensions found for `brand`. Both lists are in the order of the text.
  Attribution(Letters letters, std::span<const Mention> mentions, std::uint32_t brand,
              std::span<const Keyword> keywords, std::vector<bool>& said);

  /// Adds to `owners`, by dimension, those of the `most_owners` brands from `first_brand` on.
  Attribution(Letters letters, std::span<const Mention> mentions, std::uint32_t first_brand,
              std::span<const Keyword> keywords, std::span<Owner> owners);

  /// Whether a passage has both a keyword and the brand that it could be said of.
  bool may_credit(Range passage, Owner inherited) const;

  /// Attributes the keywords of a line or a cell, and returns its last subject.
  Owner read(Range passage, Owner inherited);

  /// Attributes the keywords of a heading or a column's title. A long text is no such label.
  void credit_label(Range label, Owner owner);

  /// Whom the passage names as its subjects, taken together.
  Owner named_in(Range passage) const;

  bool names_brand_from(std::uint32_t at) const { return at < brand_end_; }
  bool has_found_all() const { return said_ != nullptr && found_ == said_->size(); }

  std::span<const Subject> subjects_in(Range passage) const;
  std::span<const Keyword> keywords_in(Range passage) const;
  Letters letters() const { return letters_; }

 private:
  void find_subjects(std::span<const Mention> mentions, std::uint32_t first_brand,
                     std::uint32_t brands);
  std::uint32_t end_of(Range rest, bool (*ends)(Letters, std::uint32_t)) const;
  Owner read_sentence(Range sentence, Owner current, std::uint32_t passage_end);
  void credit(Range words, Owner owner);
  void credit_topic(Range label, std::uint32_t passage_end);
  Owner owner_in_clause(Range keyword, std::span<const Subject> subjects) const;

  Letters letters_;
  std::vector<Subject> subjects_;
  /// Each step asks for the subjects of the same line again.
  mutable std::pair<Range, std::span<const Subject>> last_asked_;
  std::size_t found_ = 0;
  std::uint32_t brand_end_ = 0;  ///< Of the last subject that is the brand.
  std::span<const Keyword> keywords_;
  std::vector<bool>* said_ = nullptr;
  std::span<Owner> owners_;
};

}  // namespace sounding::brand
