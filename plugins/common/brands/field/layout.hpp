// An answer as the search for untracked brands sees it. Each step of the search adds to it.
#pragma once

#include "../matching/word_sense.hpp"
#include "name_shape.hpp"
#include "outline.hpp"

#include <span>
#include <vector>

namespace sounding::brand {

enum class Setting : std::uint8_t {
  lead,    ///< It starts a heading or an item.
  value,   ///< It follows a label: 首选：X.
  cell,    ///< Of a table.
  list,    ///< Of names in running text: A、B和C.
  phrase,  ///< After 推荐, or before 主打 or 有限公司.
  emphasis,
};

enum class Content : std::uint8_t {
  words,     ///< No brand that is known.
  rival,     ///< A tracked brand, or a known one of the field.
  outsider,  ///< A known brand of another trade.
};

/// A place where a name may stand.
struct Slot {
  Range range;
  Setting setting = Setting::lead;
  std::uint32_t entry = 0;
  std::uint32_t group = 0;
  bool is_announced = false;  ///< A title or the words around say that names stand here.

  const Candidate* known = nullptr;
  Content content = Content::words;
  Shape shape;
  bool is_brand = false;

  bool is_in_text() const { return setting >= Setting::list; }
  const KnownBrand* known_brand() const { return known == nullptr ? nullptr : known->term->known; }

  /// What its shape tells of its group.
  int vote() const { return std::clamp(static_cast<int>(shape.likeness), -2, 2); }
};

/// Slots that are written alike: sibling leads, a column's cells, or one list's items.
struct Group {
  int size = 0;
  int rivals = 0;
  int outsiders = 0;
  int phrases = 0;
  int votes = 0;
  int brands = 0;  ///< So far.
};

struct Layout {
  Letters letters{{}};
  std::span<const Candidate> candidates;
  std::vector<Entry> entries;
  std::vector<Slot> slots;  ///< In the order of their entries.
  std::vector<Group> groups;

  const Entry& entry_at(Range range) const { return overlapping(entries, range).front(); }

  bool is_under_brand(const Entry& entry) const {
    for (std::uint32_t at = entry.parent; at != no_index; at = entries[at].parent) {
      if (entries[at].has_brand) return true;
    }
    return false;
  }
};

/// Fills the slots of a layout that has its entries.
void find_slots(Layout& layout);

}  // namespace sounding::brand
