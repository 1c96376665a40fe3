// Finds where a text has names, and settles which name has a place that several could have.
#pragma once

#include "word_sense.hpp"

#include <vector>

namespace sounding::brand {

class CandidateSearch {
 public:
  explicit CandidateSearch(std::span<const Brand> brands, const MoreBrands& more)
      : terms_(brands, more) {}

  /// What it finds lasts until the next call.
  void run(Letters letters);

  const Terms& terms() const { return terms_; }

  /// In the order of the text, and with no overlap. The later steps set their readings.
  std::span<Candidate> candidates() { return candidates_; }
  std::span<const Candidate> candidates() const { return candidates_; }

  /// Every place of the user's terms, also those that another term took.
  std::span<const prose::Hit> hits() const { return hits_; }

  /// Tracked names that were left out because an ordinary word crosses them.
  std::span<const Mention> crossed() const { return crossed_; }

  /// Whether a phrase in `exclude` covers a name.
  bool is_excluded(const Bearer& bearer, Range name) const;

  bool may_have_denial() const;

 private:
  void add_free(Letters letters, const Terms& terms, std::span<const prose::Hit> hits, Role first,
                Role last);
  bool is_usable(Letters letters, const Term& term, const prose::Hit& hit) const;
  bool is_part_of_another_brand(Letters letters, const Term& term, Range name) const;

  Terms terms_;

  // Kept between texts for their memory.
  std::vector<prose::Hit> hits_;
  std::vector<prose::Hit> known_hits_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate> merged_;
  std::vector<Mention> crossed_;
};

}  // namespace sounding::brand
