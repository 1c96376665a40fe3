// Names that are also ordinary words, and the cues that tell the two uses apart.
// ordinary_words.txt holds the data and describes its form.
#pragma once

#include "grammar.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sounding::brand {

/// What a cue says. Between cues of one length, the later value wins.
enum class Sense : std::uint8_t { unknown, likely_brand, brand, word };

class OrdinaryWord {
 public:
  /// The built-in entry for a name, or null if the name is only a name.
  static const OrdinaryWord* find(std::string_view name);

  /// The entry for a dimension's keyword that has a second sense, or null.
  static const OrdinaryWord* find_keyword(std::string_view keyword);

  /// The entry for a name that is too short to be trusted, such as 汉 or LI.
  static const OrdinaryWord& any();

  /// The sense of the longest cue that fits around the word.
  Sense sense_at(Letters letters, Range word) const;

  /// Whether a word of its ordinary sense's topic is close by, as 煮 is to millet.
  bool is_in_own_topic(Letters letters, Range word) const;

  /// Whether it usually describes the word after it.
  bool is_modifier() const;

 private:
  struct Cue {
    std::u32string before;
    std::u32string after;
    Sense sense;
    bool opens_clause;
  };

  struct Section {
    std::unordered_multimap<char32_t, Cue> by_next;      ///< Cues with an `after`, by its start.
    std::unordered_multimap<char32_t, Cue> by_previous;  ///< The others, by their end.
    std::unordered_multimap<char32_t, std::u32string> topic;
    bool is_modifier = false;
  };

  friend class Catalogue;
  std::vector<const Section*> sections_;
};

}  // namespace sounding::brand
