#include "words.hpp"

#include "prose.hpp"

#include <algorithm>
#include <functional>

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

Words::Words(std::string_view list) {
  for (const std::string_view word : split_list(list)) words_.push_back(codes_of(word));
  std::ranges::sort(words_, std::greater(), &std::u32string::size);
  for (const std::u32string& word : words_) {
    firsts_ += word.front();
    lasts_ += word.back();
  }
}

std::uint32_t Words::after(Letters letters, std::uint32_t at) const {
  const char32_t code = letters[at].code;
  for (std::size_t index = 0; index < words_.size(); ++index) {
    if (firsts_[index] == code && starts_at(letters, at, words_[index])) {
      return length_of(words_[index]);
    }
  }
  return 0;
}

std::uint32_t Words::before(Letters letters, std::uint32_t at) const {
  const char32_t code = letters[at - 1].code;
  for (std::size_t index = 0; index < words_.size(); ++index) {
    if (lasts_[index] == code && ends_at(letters, at, words_[index])) {
      return length_of(words_[index]);
    }
  }
  return 0;
}

bool Words::occur_in(Letters letters, Range range) const {
  for (std::uint32_t at = range.begin; at < range.end; ++at) {
    if (!is_inside_word(letters, at) && after(letters, at) > 0) return true;
  }
  return false;
}

}  // namespace sounding::prose
