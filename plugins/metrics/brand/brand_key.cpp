#include "brand_key.hpp"

#include "common/prose/company_words.hpp"
#include "common/prose/prose.hpp"
#include "common/prose/word_lists.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

/// Where the name ends without its last trade word, or `end` if it has none or needs it.
std::uint32_t end_without_trade_word(prose::Letters name, std::uint32_t end) {
  static const prose::Words trade_words(prose::listed_words(
      prose::company_word_lists, "registered_forms, company_words, trades, vague_trades"));
  // Unrelated firms share these, and differ only in the trade word.
  static const prose::Words no_names(
      "中国, 中华, 北京, 上海, 广州, 深圳, 天津, 重庆, 东方, the, general, american, china, "
      "national, united");
  std::uint32_t rest = end - trade_words.before(name, end);
  if (rest == end) return end;
  while (rest > 0 && (name[rest - 1].is_joiner() || prose::is_one_of(name[rest - 1], U",&")))
    --rest;
  return rest < 2 || no_names.after(name, 0) == rest ? end : rest;
}

}  // namespace

std::string brand_key(std::string_view name) {
  std::vector<prose::Letter> spelt = prose::spell(name);
  while (!spelt.empty() && spelt.back().is_joiner()) spelt.pop_back();
  const prose::Letters letters(spelt);
  std::uint32_t end = letters.size();
  for (std::uint32_t before = end + 1; end < before;) {
    before = end;
    end = end_without_trade_word(letters, end);
  }
  std::string key;
  for (std::uint32_t at = 0; at < end; ++at) {
    if (letters[at].is_joiner()) continue;
    for (const int shift : {16, 8, 0}) key += static_cast<char>(letters[at].code >> shift);
  }
  return key;
}

}  // namespace sounding::brand
