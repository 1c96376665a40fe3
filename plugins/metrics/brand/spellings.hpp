// Decides which names are one brand, from the spellings that verdicts report for each.
// It holds counts for each name, and nothing for each answer.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace sounding::brand {

/// Names are known by their place in the caller's list. The first `tracked` are the user's.
class Spellings {
 public:
  struct Count {
    std::string text;  ///< As first seen.
    std::uint64_t answers = 0;
  };

  explicit Spellings(std::size_t tracked) : tracked_(tracked), names_(tracked) {}

  /// Notes one answer that has a brand under this name.
  void add(std::size_t place, std::string_view name, std::span<const std::string_view> spellings);

  /// Notes that one answer has these as different brands.
  void keep_apart(std::span<const std::size_t> places);

  /// Whether several answers so far agree that two names are one brand.
  bool are_surely_one(std::size_t first, std::size_t second) const;

  /// Whether the spellings tie two names, whether or not they may be merged.
  bool are_tied(std::size_t first, std::size_t second) const;

  /// Each brand's places, the leading one first. The target, at place 0, stays alone.
  std::vector<std::vector<std::size_t>> groups() const;

  /// A tracked brand's place has no need of this: it keeps the user's name.
  std::string commonest_name(std::size_t place) const;

  /// The spellings of a group, the commonest first.
  std::vector<Count> spellings_of(std::span<const std::size_t> group) const;

 private:
  using Counts = std::map<std::u32string, Count>;  ///< By folded text.

  struct Name {
    std::uint64_t answers = 0;
    std::u32string key;
    std::vector<Count> forms;  ///< Of the name itself: Tesla, TESLA.
    Counts spellings;
  };

  static std::uint64_t answers_using(const Name& name, const std::u32string& key);
  std::uint64_t support(std::size_t first, std::size_t second) const;
  bool are_apart(std::size_t first, std::size_t second) const;

  std::size_t tracked_;
  std::vector<Name> names_;
  std::unordered_set<std::uint64_t> apart_;  ///< Pairs of places.
};

}  // namespace sounding::brand
