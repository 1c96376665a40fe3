#include "words.hpp"

#include "prose.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace sounding::prose {
namespace {

bool lies_at(Letters letters, std::uint32_t at, std::u32string_view phrase) {
  return std::ranges::all_of(phrase, [&](char32_t code) { return letters[at++].code == code; });
}

std::uint32_t length_of(std::u32string_view phrase) {
  return static_cast<std::uint32_t>(phrase.size());
}

}  // namespace

std::vector<std::string_view> split_list(std::string_view list) {
  std::vector<std::string_view> items;
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find(','));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
    const std::size_t begin = item.find_first_not_of(" \n");
    if (begin == item.npos) continue;
    items.push_back(item.substr(begin, item.find_last_not_of(" \n") + 1 - begin));
  }
  return items;
}

std::u32string codes_of(std::string_view phrase) {
  std::u32string codes;
  for (const Letter& letter : spell(phrase)) codes += letter.code;
  return codes;
}

bool starts_at(Letters letters, std::uint32_t at, std::u32string_view phrase) {
  return lies_at(letters, at, phrase) && !is_inside_word(letters, at + length_of(phrase));
}

bool ends_at(Letters letters, std::uint32_t at, std::u32string_view phrase) {
  const std::uint32_t begin = at - length_of(phrase);
  return phrase.size() <= at && lies_at(letters, begin, phrase) && !is_inside_word(letters, begin);
}

void Words::Index::fill(const std::vector<std::u32string>& words, bool by_last) {
  const auto bucket_of = [by_last](const std::u32string& word) {
    return (by_last ? word.back() : word.front()) % buckets;
  };
  words_ = words;
  std::ranges::stable_sort(words_, {}, bucket_of);
  for (const std::u32string& word : words_) ++starts_[bucket_of(word) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

Words::Words(const std::vector<std::string_view>& list) {
  std::vector<std::u32string> words;
  for (const std::string_view word : list) words.push_back(codes_of(word));
  std::ranges::sort(words, std::greater(), &std::u32string::size);
  by_first_.fill(words, false);
  by_last_.fill(words, true);
}

bool Words::has(Letters letters, Range range) const {
  return std::ranges::any_of(by_first_.at(letters[range.begin].code), [&](const auto& word) {
    return word.size() == range.size() && lies_at(letters, range.begin, word);
  });
}

bool Words::occur_in(Letters letters, Range range) const {
  for (std::uint32_t at = range.begin; at < range.end; ++at) {
    if (!is_inside_word(letters, at) && after(letters, at) > 0) return true;
  }
  return false;
}

}  // namespace sounding::prose
