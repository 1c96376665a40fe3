// Finds the passages that are about no brand, though one was spoken of before them.
#pragma once

#include "../field/outline.hpp"
#include "vocabulary.hpp"

#include <span>
#include <vector>

namespace sounding::brand {

/// An aside starts at a subject such as 很多品牌 or 杂牌, or at a title of general advice. It lasts
/// through its line and those under it, up to the next name.
class AsideFinder {
 public:
  /// There must be at least one name.
  void read(const prose::Prose& prose, std::span<const Mention> names, std::span<const Cue> cues);

  bool is_in_aside(Range words) const { return !overlapping(asides_, words).empty(); }

 private:
  struct Aside {
    Range range;
  };

  /// What an entry hands down to those under it.
  struct Heritage {
    bool is_aside = false;
    bool has_name = false;
  };

  const Mention* subject_in(Range passage) const;
  bool is_general_advice(Range label, const Entry& entry, bool is_under_name) const;
  bool has_generic_subject(Range clause, bool is_label) const;
  bool has_unknown_subject(Range clause) const;
  bool warns_of_another(Range clause) const;
  bool is_foil(Range clause) const;
  bool is_preamble(Range clause) const;
  bool read_passage(Range rest, Range label, bool is_aside, bool is_paragraph);
  void read_row(Range row);

  Letters letters_{{}};
  std::span<const Mention> names_;
  std::span<const Cue> cues_;

  // Kept between texts for their memory.
  std::vector<Entry> entries_;
  std::vector<Heritage> heritages_;  ///< By entry.
  std::vector<Aside> asides_;
  std::vector<Range> cells_;
};

}  // namespace sounding::brand
