#include "wording.hpp"

#include "common/prose/word_lists.hpp"

namespace sounding::facts {
namespace {

constexpr char word_data[] = {
#include "fact_words.inc"
};

}  // namespace

std::vector<std::string_view> words_of(std::string_view names) {
  return prose::listed_words({word_data, sizeof word_data}, names);
}

}  // namespace sounding::facts
