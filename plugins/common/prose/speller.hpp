#pragma once

#include "letter.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace sounding::prose {

/// Turns UTF-8 into letters, counting code points as it goes. A run of spaces becomes one.
class Speller {
 public:
  using ByteSet = std::array<bool, 256>;

  /// `storage` only ever grows, so that text after text costs no allocation.
  Speller(std::string_view text, std::vector<Letter>& storage);

  std::string_view rest() const { return {text_.data() + at_, text_.size() - at_}; }
  std::string_view passed() const { return text_.substr(0, at_); }
  bool at_end() const { return at_ == text_.size(); }

  std::uint32_t count() const { return count_; }
  std::span<Letter> letters() const { return {storage_.data(), count_}; }

  void take_character();

  /// Takes characters until one starts with a byte of `stops`.
  void take_until(const ByteSet& stops);

  /// Reads some ASCII bytes as the one character that they stand for.
  void take_as(Folded folded, std::size_t bytes);

  /// Passes over bytes that are no part of the prose. Returns whether there were any.
  bool skip(std::size_t bytes);

  void drop_from(std::uint32_t index) { count_ = index; }
  void erase(std::uint32_t index);

 private:
  void take_common_run(const ByteSet& stops);
  void add(Folded folded, std::uint8_t length);
  void append(Folded folded, std::uint8_t length);
  void attach(char32_t mark, std::uint8_t length);

  std::string_view text_;
  std::vector<Letter>& storage_;  ///< Always has room for one letter for each byte left.
  std::size_t at_ = 0;
  std::uint32_t offset_ = 0;
  std::uint32_t count_ = 0;
  bool after_markup_ = false;
};

}  // namespace sounding::prose
