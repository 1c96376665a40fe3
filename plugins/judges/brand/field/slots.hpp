// The places in an answer where a name may stand, in groups that are written alike.
#pragma once

#include "../matching/word_sense.hpp"
#include "outline.hpp"

#include <span>
#include <vector>

namespace sounding::brand {

enum class Setting : std::uint8_t {
  lead,    ///< It starts a heading or an item.
  value,   ///< It follows a label: 首选：X.
  cell,    ///< Of a table.
  list,    ///< Of names in running text: A、B和C.
  phrase,  ///< In bold or quotes, after 推荐, or before 有限公司.
};

struct Slot {
  Range range;
  Setting setting = Setting::lead;
  std::uint32_t entry = 0;
  std::uint32_t group = 0;    ///< Sibling leads, a column's cells, or one list's items.
  bool is_announced = false;  ///< A title or the words around say that names stand here.
};

/// Fills `slots`, and returns the number of groups.
std::uint32_t find_slots(Letters letters, std::span<const Entry> entries,
                         std::span<const Candidate> candidates, std::vector<Slot>& slots);

}  // namespace sounding::brand
