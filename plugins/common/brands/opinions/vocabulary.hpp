// The themes of opinions, and the words that raise and judge them.
#pragma once

#include "../dimensions/dimensions.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

/// The part that a word plays. data/opinion_words.txt describes each.
enum class Part : std::uint8_t {
  thing,
  more,
  less,
  trouble,
  praise,
  merit,
  stark,
  criticism,
  fault,
  worse,
  up,
  down,
  offer,
  denial,
  lack,
  relief,
  turn,
  cons,
  wish,
  buyer,
  hearsay,
  rebuttal,
  former,
  latter,
  relative,
  symptom,
  plain,
};

/// A word of the vocabulary, at its place in a text.
struct Cue {
  Range range;
  Part part = Part::plain;
  std::uint32_t theme = no_index;

  bool is_noun() const { return part <= Part::trouble; }
  bool judges() const { return part >= Part::praise && part <= Part::down; }
  bool denies() const { return part >= Part::denial && part <= Part::relief; }
  bool is_bad() const {
    return part == Part::trouble || part == Part::criticism || part == Part::fault;
  }
  bool is_degree() const { return part == Part::up || part == Part::down; }
};

struct Theme {
  std::string name;  ///< As verdicts have it.
  std::string en;    ///< With `zh`, a common theme's names for people.
  std::string zh;
};

class Vocabulary {
 public:
  /// The common themes are named in Chinese, unless the target and the dimensions have none.
  Vocabulary(std::string_view target_name, const std::vector<Dimension>& dimensions);

  /// The key dimensions, then the general theme, then the common ones that no dimension stands for.
  std::span<const Theme> themes() const { return themes_; }
  std::uint32_t general() const { return general_; }
  bool is_key(std::uint32_t theme) const { return theme < general_; }

  /// The cues outside the names, in order.
  void find(Letters letters, std::span<const Mention> names, std::vector<Cue>& cues);

  /// The theme that a model or a reviewer means, or else their wording without a vague ending.
  std::string name_for(std::string_view wording);

 private:
  struct Entry {
    Part part = Part::plain;
    std::uint32_t theme = no_index;
    bool is_keyword = false;
    const OrdinaryWord* ambiguous = nullptr;
  };

  void add(std::string_view word, Entry entry);
  void add_keywords(std::vector<Cue>& cues) const;

  std::vector<Theme> themes_;
  std::uint32_t general_;
  prose::Lexicon lexicon_;
  std::vector<Entry> entries_;  ///< By the lexicon's term.

  // Kept between texts for their memory.
  std::vector<prose::Hit> hits_;
  std::vector<Cue> keywords_;
};

}  // namespace sounding::brand
