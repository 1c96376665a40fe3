#pragma once

#include "letter.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sounding::prose {

/// The items of a comma-separated list, without the spaces around them.
std::vector<std::string_view> split_list(std::string_view list);

/// The folded characters of a phrase.
std::u32string codes_of(std::string_view phrase);

/// Whether the phrase starts, or ends, at a position. Its far end must not lie inside a word.
bool starts_at(Letters letters, std::uint32_t at, std::u32string_view phrase);
bool ends_at(Letters letters, std::uint32_t at, std::u32string_view phrase);

/// A list of words to look for at a given position.
class Words {
 public:
  explicit Words(std::string_view list) : Words(split_list(list)) {}
  explicit Words(const std::vector<std::string_view>& list);

  /// The length of the longest word that starts, or ends, there; 0 if none does.
  std::uint32_t after(Letters letters, std::uint32_t at) const {
    for (const std::u32string& word : by_first_.at(letters[at].code)) {
      if (starts_at(letters, at, word)) return static_cast<std::uint32_t>(word.size());
    }
    return 0;
  }
  std::uint32_t before(Letters letters, std::uint32_t at) const {
    for (const std::u32string& word : by_last_.at(letters[at - 1].code)) {
      if (ends_at(letters, at, word)) return static_cast<std::uint32_t>(word.size());
    }
    return 0;
  }

  bool occur_in(Letters letters, Range range) const;

  /// Whether the range is one of the words, and no more.
  bool has(Letters letters, Range range) const;

 private:
  /// The words by a hash of their first, or last, letter; each bucket has its longest first.
  class Index {
   public:
    static constexpr std::size_t buckets = 512;

    void fill(const std::vector<std::u32string>& words, bool by_last);
    std::span<const std::u32string> at(char32_t code) const {
      const std::size_t bucket = code % buckets;
      return {words_.data() + starts_[bucket], words_.data() + starts_[bucket + 1]};
    }

   private:
    std::vector<std::u32string> words_;
    std::array<std::uint16_t, buckets + 1> starts_{};
  };

  Index by_first_;
  Index by_last_;
};

/// Takes a literal, so that the test compiles to a few comparisons.
template <std::size_t size>
bool is_one_of(const Letter& letter, const char32_t (&codes)[size]) {
  return [&]<std::size_t... index>(std::index_sequence<index...>) {
    return ((letter.code == codes[index]) || ...);
  }(std::make_index_sequence<size - 1>());
}

/// Whether a position lies between two letters of an alphabetic word.
inline bool is_inside_word(Letters letters, std::uint32_t at) {
  return letters[at].kind == Kind::alphabetic && letters[at - 1].kind == Kind::alphabetic;
}

}  // namespace sounding::prose
