#include "known_brands.hpp"

#include "../words/dictionary_format.hpp"
#include "../words/wording.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

using dictionary_format::hash_of;

constexpr char bundled_data[] = {
#include "known_brands.inc"
};

bool is_latin(std::string_view name) {
  return std::ranges::none_of(name,
                              [](char byte) { return static_cast<unsigned char>(byte) >= 0xE3; });
}

}  // namespace

std::string_view KnownBrand::name(bool in_latin) const {
  const auto latin = std::ranges::find_if(spellings, is_latin);
  return in_latin && !is_users && latin != spellings.end() ? *latin : spellings.front();
}

const KnownBrands& KnownBrands::bundled() {
  static const KnownBrands brands;
  return brands;
}

KnownBrands::KnownBrands() {
  bool is_channel = false;
  prose::for_each_line({bundled_data, sizeof bundled_data}, [&](std::string_view line) {
    if (!line.starts_with('[')) return add_brand(line, is_channel);
    is_channel = line.starts_with("[channels]");
    if (is_channel) return;
    for (const std::string_view word : prose::split_list(line.substr(line.find(']') + 1))) {
      trade_words_.add(word);
      if (!is_latin(word)) chinese_trade_words_.push_back(word);
      trade_of_word_.push_back(trade_count_);
    }
    ++trade_count_;
  });
}

void KnownBrands::add_brand(std::string_view line, bool is_channel) {
  const std::size_t colon = std::min(line.find(": "), line.size());
  const std::vector<std::string_view> spellings = prose::split_list(line.substr(0, colon));
  const auto known = entries_.find(hash_of(prose::key_of(spellings.front())));
  KnownBrand* brand = known == entries_.end() ? &brands_.emplace_back() : known->second.first;
  for (const std::string_view spelling : spellings) {
    if (entries_.try_emplace(hash_of(prose::key_of(spelling)), brand, false).second)
      brand->spellings.push_back(spelling);
  }
  for (const std::string_view name :
       prose::split_list(line.substr(std::min(colon + 1, line.size())))) {
    if (entries_.try_emplace(hash_of(prose::key_of(name)), brand, true).second)
      brand->lines.push_back(name);
  }
  if (is_channel) {
    brand->is_channel = true;
  } else {
    brand->trades.set(trade_count_ - 1);
  }
}

KnownBrands::Entry KnownBrands::find(const std::u32string& key) const {
  const auto found = entries_.find(hash_of(key));
  return found == entries_.end() ? Entry{} : Entry{found->second.first, found->second.second};
}

Trades KnownBrands::trades_in(Letters letters) const {
  std::vector<prose::Hit> hits;
  trade_words_.find(letters, hits);
  Trades trades;
  for (const prose::Hit& hit : hits) trades.set(trade_of_word_[hit.term]);
  return trades;
}

Trades KnownBrands::served_in(Letters letters) const {
  static const prose::Words services = word_list("services");
  std::vector<prose::Hit> hits;
  trade_words_.find(letters, hits);
  Trades served;
  Trades asked;
  for (const prose::Hit& hit : hits) {
    const bool is_served = services.after(letters, letters.skip_space(hit.range.end)) > 0;
    (is_served ? served : asked).set(trade_of_word_[hit.term]);
  }
  return served & ~asked;
}

bool KnownBrands::has_trade_word(Letters letters, std::uint32_t at, const Trades& trades) const {
  std::vector<prose::Hit> hits;
  trade_words_.find_from(letters, at, hits);
  return std::ranges::any_of(
      hits, [&](const prose::Hit& hit) { return trades[trade_of_word_[hit.term]]; });
}

}  // namespace sounding::brand
