// Chinese and English words, and the likeliest way to divide Chinese into them.
#pragma once

#include "dictionary_format.hpp"
#include "grammar.hpp"

#include <vector>

namespace sounding::brand {

Word look_up(Letters letters, Range range);

/// How much likelier some characters are in the names of brands than in common words: the mean of
/// the binary logarithms. 鑫佳 is well above 0, and 养肝 below it.
double leaning_to_names(Letters letters, Range range);

/// The likeliest words of a short run of ideographs. A letter that is in none stands alone.
std::vector<Range> segment(Letters letters, Range run);

/// The word that starts, or ends, at a position: Chinese by its likeliest division, and English
/// across a space. The range is empty if there is none.
Range word_after(Letters letters, std::uint32_t at);
Range word_before(Letters letters, std::uint32_t at);

/// Whether the text reads better with a word across an edge of the name: 问界 in 访问界面, 美的 in
/// 审美的品牌, 汉 in 武汉.
bool is_crossed(Letters letters, Range name);

/// Whether it reads better with the name inside a longer common word: 现代 in 现代化.
bool is_inside_longer_word(Letters letters, Range name);

}  // namespace sounding::brand
