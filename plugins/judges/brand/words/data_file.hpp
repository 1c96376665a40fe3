// The form that the bundled data files share.
#pragma once

#include "common/prose/words.hpp"

#include <algorithm>
#include <string_view>

namespace sounding::brand {

/// Visits each line that is neither blank nor a comment.
template <class Visit>
void for_each_line(std::string_view data, Visit visit) {
  while (!data.empty()) {
    const std::string_view line = data.substr(0, data.find('\n'));
    data.remove_prefix(std::min(line.size() + 1, data.size()));
    if (!line.empty() && !line.starts_with('#')) visit(line);
  }
}

/// The words of one list in data/word_lists.txt, or of several: "trades, vague_trades".
prose::Words word_list(std::string_view names);

/// The items of such lists.
std::vector<std::string_view> listed_words(std::string_view names);

}  // namespace sounding::brand
