// Finds many terms at once, however they are spaced, and only as whole words.
#pragma once

#include "letter.hpp"

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::prose {

/// A term's folded characters without its joiners. Terms with one key are spellings of one name.
std::u32string key_of(std::string_view term);
std::u32string key_of(Letters letters, Range range);

struct Hit {
  Range range;
  std::uint32_t term = 0;  ///< Terms are numbered in the order added.
  bool plural = false;     ///< The range includes an `s` that the term lacks.
};

class Lexicon {
 public:
  /// The text's key must not be empty.
  void add(std::string_view text);

  /// Every occurrence, overlapping ones too: by start, then the longest, then the first added.
  void find(Letters letters, std::vector<Hit>& hits) const;

  /// Adds those that start at one position.
  void find_from(Letters letters, std::uint32_t begin, std::vector<Hit>& hits) const;

 private:
  /// What a term has before one of its key's characters.
  enum class Seam : std::uint8_t { none, capital, space, hyphen, apostrophe, dot };

  static constexpr std::uint32_t none = ~0U;

  /// A node of the trie. Its slot in the hash table is found from its parent and its letter.
  struct Node {
    std::uint32_t parent = none;
    char32_t code = 0;
    std::uint32_t id = 0;
    std::uint32_t term = none;  ///< The last of those that end here.
  };

  struct Term {
    Range seams;                    ///< In `seams_`.
    std::uint32_t previous = none;  ///< Another term with the same key.
  };

  std::size_t slot_of(std::uint32_t parent, char32_t code) const;
  Node& node_for(std::uint32_t parent, char32_t code);
  bool is_spaced_like(Letters letters, Range range, std::uint32_t term) const;
  static bool may_close(Letters letters, std::uint32_t at, Seam seam, std::size_t remaining);
  static bool may_open(Letters letters, Range gap, Seam seam, std::size_t preceding);

  std::vector<Node> nodes_{16};
  std::uint32_t node_count_ = 0;
  std::vector<Term> terms_;
  std::vector<Seam> seams_;
  std::bitset<1U << 17>
      starts_;  ///< Hashes of the first two letters: a quick test of where to look.
  std::array<bool, 1U << 13> firsts_{};  ///< And of the first alone.
  std::uint32_t first_count_ = 0;
  bool has_singles_ = false;
};

}  // namespace sounding::prose
