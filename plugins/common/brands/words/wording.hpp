// The lists of data/word_lists.txt and of common/prose/company_words.hpp.
#pragma once

#include "common/prose/word_lists.hpp"

namespace sounding::brand {

/// The items of one list, or of several: "trades, vague_trades".
std::vector<std::string_view> listed_words(std::string_view names);

inline prose::Words word_list(std::string_view names) { return prose::Words(listed_words(names)); }

}  // namespace sounding::brand
