// An answer's lines as a tree of headings and items, with the words that lead each.
#pragma once

#include "../matching/mention.hpp"
#include "common/prose/prose.hpp"

#include <vector>

namespace sounding::brand {

/// What the headings above a line announce.
enum class Section : std::uint8_t { unknown, options, advice };

/// Lower levels are titles and paragraphs.
inline constexpr std::uint32_t item_level = 11;

struct Entry {
  Range range;
  Range lead;   ///< Its title or label, without a number. Empty if it starts with a sentence.
  Range value;  ///< What follows the label's colon.
  std::uint32_t level = 0;  ///< The higher, the deeper.
  std::uint32_t parent = no_index;
  Section section = Section::unknown;
  Section announces = Section::unknown;
  bool is_trait = false;  ///< It is under 优点 or 缺点.
  bool is_title = false;
  bool is_row = false;     ///< Of a table.
  bool has_brand = false;  ///< It is about one. The outline alone does not know.
};

/// One entry for each line that has words. `entries` is cleared first.
void read_outline(const prose::Prose& prose, std::vector<Entry>& entries);

}  // namespace sounding::brand
