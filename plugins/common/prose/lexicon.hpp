// Finds many terms at once, however they are spaced, and only as whole words.
#pragma once

#include "letter.hpp"

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::prose {

/// A term's folded characters without its joiners. Terms with one key are spellings of one name.
std::u32string key_of(std::string_view term);

struct Hit {
  Range range;
  std::uint32_t term = 0;  ///< Terms are numbered in the order added.
  bool plural = false;     ///< The range includes an `s` that the term lacks.
};

class Lexicon {
 public:
  /// The term's key must not be empty.
  void add(std::string_view term);

  /// Every occurrence, overlapping ones too: by start, and the longest first.
  void find(Letters letters, std::vector<Hit>& hits) const;

 private:
  /// What a term has before one of its key's characters.
  enum class Seam : std::uint8_t { none, capital, space, hyphen, apostrophe, dot };

  struct Edge {
    char32_t code;
    std::uint32_t node;
  };

  struct Node {
    std::vector<Edge> edges;  ///< Sorted.
    std::vector<std::uint32_t> terms;
  };

  const Node* follow(const Node& node, char32_t code) const;
  void find_from(Letters letters, std::uint32_t begin, std::vector<Hit>& hits) const;
  bool is_spaced_like(Letters letters, Range range, std::uint32_t term) const;
  static bool may_close(Letters letters, std::uint32_t at, Seam seam, std::size_t remaining);
  static bool may_open(Letters letters, Range gap, Seam seam, std::size_t preceding);

  std::vector<Node> nodes_{1};
  std::vector<std::vector<Seam>> seams_;  ///< For each term.
  // A quick test of where a term may start: a hash of its first two letters, or its only one.
  std::bitset<1U << 16> first_pairs_;
  std::u32string single_letters_;
};

}  // namespace sounding::prose
