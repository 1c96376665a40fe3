// The table that make_dictionary writes at build time, and that dictionary.cpp reads.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace sounding::brand {

enum class WordClass : std::uint8_t { none, noun, verb, adjective, function, place, proper };

struct Word {
  WordClass kind = WordClass::none;
  /// Twice the binary logarithm of its count in some 60 million words. The English list has no
  /// counts: a word is `everyday`, or `uncommon` where it is also a proper name.
  std::uint8_t level = 0;

  static constexpr std::uint8_t uncommon = 11;  ///< About 50 times.
  static constexpr std::uint8_t everyday = 17;  ///< About 400 times.

  explicit operator bool() const { return kind != WordClass::none; }
  bool is_common() const { return kind != WordClass::none && kind < WordClass::place; }
};

namespace dictionary_format {

/// An open hash table. A slot is 0, or 23 bits of the word's hash, its level and its class.
inline constexpr std::uint32_t slot_count = 1U << 19;
extern const std::uint32_t slots[slot_count];

/// A character with this mark after it has its leaning as its level, counted from `even_leaning`.
inline constexpr char32_t leaning_mark = U'#';
inline constexpr int even_leaning = 32;

constexpr std::uint64_t extend(std::uint64_t hash, char32_t code) {
  return (hash + (hash >> 29) + code) * 0x9E3779B97F4A7C15;
}

constexpr std::uint64_t hash_of(std::u32string_view key) {
  std::uint64_t hash = 0;
  for (const char32_t code : key) hash = extend(hash, code);
  return hash;
}

constexpr std::uint32_t check_of(std::uint64_t hash) {
  return static_cast<std::uint32_t>(hash >> 13) & ~0x1FFU;
}

/// The slot that has the word, or the empty one that it would take.
constexpr std::uint32_t slot_of(std::span<const std::uint32_t, slot_count> table,
                                std::uint64_t hash) {
  auto slot = static_cast<std::uint32_t>(hash >> 45);
  while (table[slot] != 0 && (table[slot] & ~0x1FFU) != check_of(hash))
    slot = (slot + 1) % slot_count;
  return slot;
}

constexpr std::uint32_t pack(std::uint64_t hash, Word word) {
  return check_of(hash) | std::uint32_t{word.level} << 3 | static_cast<std::uint32_t>(word.kind);
}

constexpr Word unpack(std::uint32_t slot) {
  return {static_cast<WordClass>(slot & 7), static_cast<std::uint8_t>(slot >> 3 & 63)};
}

}  // namespace dictionary_format
}  // namespace sounding::brand
