// Names that are also ordinary words, and the cues that tell the two uses apart.
// The dictionary knows the words, and data/ordinary_words.txt has the cues.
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
  /// The entry for a name, or null if the name is only a name.
  static const OrdinaryWord* find(Letters letters);

  /// The entry for a dimension's keyword that has a second sense, or null.
  static const OrdinaryWord* find_keyword(std::string_view keyword);

  struct Cues {
    Sense sense = Sense::unknown;  ///< Of the longest firm cue that fits.
    bool hint_before = false;
    bool hint_after = false;
  };

  Cues cues_at(Letters letters, Range word) const;

  /// Whether a word of its ordinary sense's topic is close by, as 煮 is to millet.
  bool is_in_own_topic(Letters letters, Range word) const;

  /// Whether it may turn up in a text on any subject.
  bool is_everyday() const { return commonness_ >= Commonness::everyday; }

  /// Whether it usually describes the word after it.
  bool is_adjective() const { return commonness_ == Commonness::adjective; }

 private:
  enum class Commonness : std::uint8_t { rare, everyday, adjective };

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
  };

  friend class CueFile;
  std::vector<const Section*> sections_;
  Commonness commonness_ = Commonness::rare;
};

}  // namespace sounding::brand
