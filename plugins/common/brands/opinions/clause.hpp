// Pairs each theme of one clause with the word that judges it.
#pragma once

#include "vocabulary.hpp"

#include <sounding/enum_names.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace sounding::brand {

enum class Polarity : std::uint8_t { unknown, praise, criticism };

constexpr auto enum_names(Polarity /*polarity*/) {
  return std::array{"unknown", "praise", "criticism"};
}

constexpr Polarity opposite(Polarity polarity) {
  if (polarity == Polarity::unknown) return polarity;
  return polarity == Polarity::praise ? Polarity::criticism : Polarity::praise;
}

/// What a label, such as 缺点 or 续航, says of the clauses under it.
struct Frame {
  Polarity tone = Polarity::unknown;
  bool is_about_buyers = false;
  const Cue* topic = nullptr;
};

/// An opinion whose brand is still to be found.
struct Remark {
  std::uint32_t theme = 0;
  Polarity polarity = Polarity::unknown;
  Range anchor;  ///< Its brand is the one that these words are said of.
  Range quote;
};

class ClauseReader {
 public:
  explicit ClauseReader(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  /// Adds the remarks of a clause that has these cues.
  void read(Letters letters, Range clause, std::span<const Cue> cues, const Frame& frame,
            std::vector<Remark>& remarks);

 private:
  /// What lies between two cues.
  struct Gap {
    std::uint32_t length = 0;  ///< In characters of Chinese. An English word counts as two.
    bool has_english = false;
    bool parts_items = false;  ///< It has 、, 和 or "and".
  };

  struct Judged {
    Polarity polarity = Polarity::unknown;
    std::size_t by = 0;  ///< The cue that says so.
  };

  Gap gap(std::size_t first, std::size_t second) const;
  bool is_unlike(std::size_t index) const;
  bool is_denied(std::size_t index) const;
  bool may_be_denied(std::size_t index) const;
  bool is_less_bad() const;
  std::size_t first_relief() const;
  bool fades(std::size_t merit);
  bool is_played_down(std::size_t fault);
  bool describes_next(std::size_t index) const;
  bool judges_another(std::size_t noun, std::size_t word, bool is_in_list) const;
  Polarity polarity_of(std::size_t index, Part measured);
  std::optional<Polarity> settled_by(std::size_t index, Part measured);
  Judged judged_by_next(std::size_t noun);
  Judged judge_noun(std::size_t noun);
  std::uint32_t theme_of(const Cue& noun, const Frame& frame) const;
  bool judges_topic(std::size_t index, const Cue& topic) const;
  Judged judge_alone(std::size_t index, const Frame& frame, std::uint32_t& theme);

  const Vocabulary& vocabulary_;
  Letters letters_{{}};
  std::span<const Cue> cues_;
  std::vector<bool> used_;  ///< By cue: it has judged a noun.
  bool has_theme_ = false;
  bool has_worse_ = false;  ///< Then its subject loses on every theme: 不如蔚来宽敞.
};

}  // namespace sounding::brand
