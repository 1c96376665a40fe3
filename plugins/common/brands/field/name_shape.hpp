// Weighs whether some words look like a name, by their form alone.
#pragma once

#include "../words/grammar.hpp"

#include <cstdint>

namespace sounding::brand {

enum class Likeness : std::int8_t {
  phrase = -4,  ///< It has a word that no name has: 适合人群.
  plain = -1,   ///< Several common words: 环保等级.
  word = 0,     ///< One common word, which may be a name: 大自然.
  possible = 1,
  likely = 2,
  registered = 6,
};

struct Shape {
  Range name;  ///< Without a country, a legal form, a model or a kind of product.
  Range core;  ///< Without its trade word too.
  Likeness likeness = Likeness::phrase;
  bool has_model = false;
};

Shape shape_of(Letters letters, Range words);

/// Where a name that starts, or ends, at a position in running text has its other end.
Range name_from(Letters letters, std::uint32_t begin);
Range name_until(Letters letters, std::uint32_t end);

}  // namespace sounding::brand
