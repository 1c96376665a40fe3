// Decides, clause by clause, whether a keyword is said of one brand.
#pragma once

#include "../matching/mention.hpp"

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace sounding::brand {

/// Whom some words are about, as far as one brand cares.
enum class Owner : std::uint8_t { nobody, others, brand };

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

  /// Whether a passage has both a keyword and the brand that it could be said of.
  bool may_credit(Range passage, Owner inherited) const;

  /// Attributes the keywords of a line or a cell, and returns its last subject.
  Owner read(Range passage, Owner inherited);

  /// Attributes the keywords of a heading or a column's title. A long text is no such label.
  void credit_label(Range label, Owner owner);

  /// Whom the passage names as its subjects, taken together.
  Owner named_in(Range passage) const;

  bool names_brand_from(std::uint32_t at) const { return at < brand_end_; }
  bool has_found_all() const { return found_ == said_.size(); }

  std::span<const Subject> subjects_in(Range passage) const;
  std::span<const Keyword> keywords_in(Range passage) const;
  Letters letters() const { return letters_; }

 private:
  void find_subjects(std::span<const Mention> mentions, std::uint32_t brand);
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
  std::vector<bool>& said_;
};

}  // namespace sounding::brand
