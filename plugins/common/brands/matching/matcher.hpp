// Finds brands in prose. It knows nothing of plugins, parameters or JSON, and is cheap to build,
// so it serves for a list of names that changes with each answer too.
#pragma once

#include "candidate_search.hpp"
#include "common/prose/prose.hpp"

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace sounding::brand {

/// A hit that a person may want to check.
struct Doubt {
  Mention hit;
  bool counted = false;
};

/// Something like the name of a brand that the text does not mention.
struct NearMatch {
  std::uint32_t brand = 0;
  std::string text;

  bool operator==(const NearMatch&) const = default;
};

/// Each list is in the order of the text, and mentions never overlap.
struct Matches {
  std::vector<Mention> mentions;
  std::vector<Doubt> doubts;
  std::vector<Mention> denials;
  std::vector<NearMatch> near_matches;
};

class Matcher {
 public:
  /// Names with no letters in them are ignored.
  explicit Matcher(std::span<const Brand> brands, const MoreBrands& more = {});

  /// `asked` are the trades of the question. The result lasts until the next call.
  const Matches& find(const prose::Prose& prose, const Trades& asked = {});

  const Matches& matches() const { return matches_; }

  /// All that the last call weighed, untracked brands too. They are in order, and do not overlap.
  std::span<const Candidate> candidates() const { return search_.candidates(); }

  /// The maker of the target.
  std::uint32_t own_maker() const { return search_.terms().own_maker(); }

 private:
  Topic topic_of(Letters letters, const Trades& asked) const;
  void read_names(Letters letters, Topic& topic);
  bool is_surely_named(const Candidate& doubtful);
  void collect(Letters letters);
  void add_mention(Letters letters, std::size_t index);
  void set_denials_apart(Letters letters);
  void add_shared_short_names();
  void find_near_matches(Letters letters);
  void add_near_match(std::uint32_t brand, const std::string& text);

  CandidateSearch search_;
  /// By maker, or by untracked brand.
  std::set<std::pair<std::uint32_t, const KnownBrand*>> surely_named_;
  Matches matches_;
};

}  // namespace sounding::brand
