// The little Chinese and English grammar that the rules share.
#pragma once

#include "common/prose/letter.hpp"

#include <cstdint>

namespace sounding::brand {

using prose::Kind;
using prose::Letter;
using prose::Letters;
using prose::Range;

bool ends_sentence(Letters letters, std::uint32_t at);
bool ends_clause(Letters letters, std::uint32_t at);

/// Whether no word of its clause, cell or line comes before, or after, a position.
bool opens_clause(Letters letters, std::uint32_t at);
bool closes_clause(Letters letters, std::uint32_t at);

Range clause_around(Letters letters, Range range);
Range sentence_around(Letters letters, Range range);

bool is_quote(const Letter& letter);

/// Whether a name is only what something else is measured against: 比蔚来, than Ring.
bool is_yardstick(Letters letters, Range names);

/// Whether letters and then a digit follow a name, which no ordinary word takes: 我的理想L9.
bool is_before_model(Letters letters, Range name);

/// Whether Latin letters in brackets follow a Chinese name: 木邻（MULIN）.
bool has_translation(Letters letters, Range name);

/// Passes over what may follow a name as a part of it: `L9 Ultra`, `汽车`, ` (AITO)`.
std::uint32_t skip_model(Letters letters, std::uint32_t at);

enum class Link : std::uint8_t { none, comma, conjunction };

/// What joins two names, if they stand in a list: 理想L9、蔚来ES8 or Arlo and Ring.
Link link_between(Letters letters, Range first, Range second);

}  // namespace sounding::brand
