#include "wording.hpp"

#include "common/prose/company_words.hpp"

namespace sounding::brand {
namespace {

constexpr char word_lists[] = {
#include "word_lists.inc"
};

}  // namespace

std::vector<std::string_view> listed_words(std::string_view names) {
  static const std::string all =
      std::string(word_lists, sizeof word_lists).append(prose::company_word_lists);
  return prose::listed_words(all, names);
}

}  // namespace sounding::brand
