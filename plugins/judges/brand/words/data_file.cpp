#include "data_file.hpp"

#include <stdexcept>
#include <string>

namespace sounding::brand {
namespace {

constexpr char word_lists[] = {
#include "word_lists.inc"
};

}  // namespace

std::vector<std::string_view> listed_words(std::string_view names) {
  std::vector<std::string_view> words;
  for (const std::string_view name : prose::split_list(names)) {
    const std::size_t before = words.size();
    std::string_view current;
    for_each_line({word_lists, sizeof word_lists}, [&](std::string_view line) {
      const std::size_t space = line.find(' ');
      if (space > 0) current = line.substr(0, space);
      if (current != name) return;
      for (const std::string_view word : prose::split_list(line.substr(space)))
        words.push_back(word);
    });
    if (words.size() == before)
      throw std::logic_error("word_lists.txt has no " + std::string(name));
  }
  return words;
}

prose::Words word_list(std::string_view names) { return prose::Words(listed_words(names)); }

}  // namespace sounding::brand
