// Text with named lists of words. A line starts with a list's name, items are separated by commas,
// an indented line continues the one above, and `#` starts a comment.
#pragma once

#include "words.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::prose {

/// Visits each line that is neither blank nor a comment.
template <class Visit>
void for_each_line(std::string_view data, Visit visit) {
  while (!data.empty()) {
    const std::string_view line = data.substr(0, data.find('\n'));
    data.remove_prefix(std::min(line.size() + 1, data.size()));
    if (!line.empty() && !line.starts_with('#')) visit(line);
  }
}

/// The items of one list, or of several: "trades, vague_trades".
inline std::vector<std::string_view> listed_words(std::string_view data, std::string_view names) {
  std::vector<std::string_view> words;
  for (const std::string_view name : split_list(names)) {
    const std::size_t before = words.size();
    std::string_view current;
    for_each_line(data, [&](std::string_view line) {
      const std::size_t space = line.find(' ');
      if (space > 0) current = line.substr(0, space);
      if (current != name) return;
      for (const std::string_view word : split_list(line.substr(space))) words.push_back(word);
    });
    if (words.size() == before) throw std::logic_error("there is no list " + std::string(name));
  }
  return words;
}

}  // namespace sounding::prose
