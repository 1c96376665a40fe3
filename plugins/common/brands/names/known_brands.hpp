// The bundled list of well-known brands, by trade. data/known_brands/README.md describes its form.
#pragma once

#include "../words/grammar.hpp"
#include "common/prose/lexicon.hpp"

#include <bitset>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sounding::brand {

inline constexpr std::size_t most_trades = 192;
using Trades = std::bitset<most_trades>;

struct KnownBrand {
  std::vector<std::string_view> spellings;  ///< Its usual name first.
  std::vector<std::string_view> lines;      ///< Products that are named without it: iPhone.
  Trades trades;
  bool is_channel = false;  ///< A shop, a publication or an authority.
  bool is_users = false;    ///< The user listed it, so it is of their trade.

  /// Its first name in Latin letters or in Chinese, if it has one in that script.
  std::string_view name(bool in_latin) const;
};

class KnownBrands {
 public:
  struct Entry {
    const KnownBrand* brand = nullptr;
    bool is_line = false;
  };

  static const KnownBrands& bundled();

  const std::deque<KnownBrand>& all() const { return brands_; }

  /// The brand of a spelling or a line, by its key.
  Entry find(const std::u32string& key) const;

  const std::vector<std::string_view>& chinese_trade_words() const { return chinese_trade_words_; }

  /// The trades that a text has the words of.
  Trades trades_in(Letters letters) const;

  /// Those whose products it only has something done to: cars in 汽车改装.
  Trades served_in(Letters letters) const;

  /// Whether a word of one of the trades starts at a position: 空调 for air conditioning.
  bool has_trade_word(Letters letters, std::uint32_t at, const Trades& trades) const;

 private:
  KnownBrands();
  void add_brand(std::string_view line, bool is_channel);

  std::deque<KnownBrand> brands_;
  /// By the hash of a key: the keys themselves would take half a megabyte.
  std::unordered_map<std::uint64_t, std::pair<KnownBrand*, bool>> entries_;
  std::size_t trade_count_ = 0;
  prose::Lexicon trade_words_;
  std::vector<std::string_view> chinese_trade_words_;
  std::vector<std::size_t> trade_of_word_;
};

inline KnownBrands::Entry known_as(std::string_view name) {
  return KnownBrands::bundled().find(prose::key_of(name));
}

inline const KnownBrand* known_as(Letters letters, Range name) {
  return KnownBrands::bundled().find(prose::key_of(letters, name)).brand;
}

}  // namespace sounding::brand
