#pragma once

#include "common/prose/words.hpp"

#include <string_view>
#include <vector>

namespace sounding::facts {

using prose::is_one_of;
using prose::Kind;
using prose::Letter;
using prose::Letters;
using prose::Range;
using prose::Words;

/// The words of a list in data/words.txt, or of several: "trims, variants".
std::vector<std::string_view> words_of(std::string_view names);

}  // namespace sounding::facts
