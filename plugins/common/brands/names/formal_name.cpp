#include "formal_name.hpp"

#include "../words/dictionary.hpp"
#include "../words/wording.hpp"
#include "common/prose/prose.hpp"
#include "known_brands.hpp"

#include <algorithm>
#include <iterator>

namespace sounding::brand {
namespace {

using prose::is_one_of;
using prose::Words;

constexpr std::uint32_t shortest_core = 2;

const Words& registered_forms() {
  static const Words words = word_list("registered_forms");
  return words;
}

/// Where a name ends without the punctuation, or the words in brackets, at its end.
std::uint32_t trimmed_end(Letters letters, Range name) {
  while (name.size() > 0) {
    std::uint32_t open = name.end - 1;
    if (letters[open].code == U')') {
      while (open > name.begin && letters[open].code != U'(') --open;
    } else if (!letters[open].is_joiner() && letters[open].code != U',') {
      break;
    }
    if (open == name.begin) break;
    name.end = open;
  }
  return name.end;
}

/// Takes one of the words off the end of a name, if that leaves enough for a core.
bool take_ending(Letters letters, Range& name, const Words& words) {
  const std::uint32_t length = words.before(letters, name.end);
  if (length == 0 || length + shortest_core > name.size()) return false;
  name.end = trimmed_end(letters, {name.begin, name.end - length});
  return true;
}

/// The length of the place that starts a name. Many a word is also a village, so the dictionary's
/// places count only with 市 or the like, or in a registered name.
std::uint32_t place_length(Letters letters, Range name, bool is_registered) {
  static const Words large = word_list("places");
  static const Words zones(
      "工业园区, 高新区, 高新技术产业开发区, 开发区, 经济开发区, 经济技术开发区, 经开区, 保税区, "
      "自贸区, 新区");
  std::uint32_t length =
      std::max(large.after(letters, name.begin), zones.after(letters, name.begin));
  for (std::uint32_t size = 4; length == 0 && size >= 2; --size) {
    const Range place{name.begin, name.begin + size};
    if (size >= name.size() || look_up(letters, place).kind != WordClass::place) continue;
    const bool has_rank = size > 2 && is_one_of(letters[place.end - 1], U"省市县区");
    if (has_rank || (is_registered && known_as(letters, place) == nullptr)) length = size;
  }
  if (length > 0 && is_one_of(letters[name.begin + length], U"省市县")) ++length;
  return length + shortest_core <= name.size() ? length : 0;
}

/// Whether a well-known Chinese name is the end of a longer one: 德华兔宝宝.
bool has_known_ending(Letters letters, Range name) {
  constexpr std::uint32_t shortest = 3;
  for (name.begin += shortest_core; name.begin + shortest <= name.end; ++name.begin) {
    if (known_as(letters, name) != nullptr) return true;
  }
  return false;
}

/// In a registered name, common words after the core are its trade, listed or not: 青禾|园艺.
bool take_unlisted_trade(Letters letters, Range& name) {
  constexpr std::uint32_t longest_core = 4;
  if (name.size() < longest_core || !letters[name.end - 1].is_ideograph()) return false;
  const Range last = word_before(letters, name.end);
  const Range rest{name.begin, last.begin};
  if (last.size() < 2 || last.begin < name.begin + shortest_core ||
      !look_up(letters, last).is_common() || known_as(letters, name) != nullptr ||
      has_known_ending(letters, name)) {
    return false;
  }
  if (name.size() == longest_core && look_up(letters, rest).is_common()) return false;
  name = rest;
  return true;
}

/// The words of a place or a trade that tell companies apart.
std::vector<std::u32string> keys_in(Letters letters, Range part) {
  static const Words vague = word_list("vague_trades");
  std::vector<std::u32string> keys;
  for (std::uint32_t at = part.begin; at < part.end;) {
    Range word = word_after(letters, at);
    word.end = std::max(word.end, word.begin + trade_words().after(letters, word.begin));
    // Two letters stand for a Chinese word, so that 深圳 is 深圳市.
    if (letters[word.begin].is_ideograph() && word.size() > 2) word.end = word.begin + 2;
    if (word.size() > 1 && word.end <= part.end && !vague.has(letters, word)) {
      keys.push_back(prose::key_of(letters, word));
    }
    at = std::max(word.end, at + 1);
  }
  return keys;
}

bool differ(const std::vector<std::u32string>& ours, const std::vector<std::u32string>& theirs) {
  return !ours.empty() && !theirs.empty() && std::ranges::find_first_of(ours, theirs) == ours.end();
}

/// Whether the letters between a core and a legal form can be the middle of one name.
bool is_middle_of_name(Letters letters, Range middle) {
  static const Words grammar(
      "的, 是, 由, 和, 与, 及, 或, 在, 为, 即, 属于, 隶属, 旗下, 全称, 来自, 母公司, 一家");
  for (std::uint32_t at = middle.begin; at < middle.end; ++at) {
    const Letter& letter = letters[at];
    const bool is_small_word =
        letter.is_alphabetic() && !letter.capital && !letters[at - 1].is_wordlike();
    const bool is_mark =
        letter.is_joiner() || is_one_of(letter, U"()&") ||
        (letter.code == U',' && letters[at - 1].is_alphanumeric() && at + 2 >= middle.end);
    if (is_small_word || (!letter.is_wordlike() && !is_mark)) return false;
  }
  const auto count = [&](char32_t code) {
    return letters.any_in(middle, [code](const Letter& one) { return one.code == code; });
  };
  return count(U'(') == count(U')') && !grammar.occur_in(letters, middle);
}

}  // namespace

const Words& trade_words() {
  static const Words words = [] {
    std::vector<std::string_view> all = listed_words("trades, licensed_trades, vague_trades");
    std::ranges::copy(KnownBrands::bundled().chinese_trade_words(), std::back_inserter(all));
    return Words(all);
  }();
  return words;
}

Range FormalName::trade_name(Letters letters) const {
  if (trade.size() == 0) return core;
  if (!letters[trade.begin].is_ideograph()) {
    return letters[trade.begin].code == U'(' ? core : Range{core.begin, trade.end};
  }
  const std::uint32_t listed = trade_words().after(letters, trade.begin);
  return {core.begin, std::min(trade.end, listed > 0 ? trade.begin + listed
                                                     : word_after(letters, trade.begin).end)};
}

FormalName parse_formal_name(Letters letters, Range name) {
  static const Words company_words = word_list("company_words");
  FormalName formal;
  name.begin = std::min(name.end, letters.skip_space(name.begin));
  name.end = trimmed_end(letters, name);
  const std::uint32_t end = name.end;
  while (true) {
    if (take_ending(letters, name, registered_forms())) {
      formal.is_registered = true;
    } else if (!take_ending(letters, name, company_words)) {
      break;
    }
  }
  if (name.end < end && prose::starts_at(letters, name.begin, U"the") && name.size() > 4)
    name.begin += 4;

  static const Words country("中国, China");
  if (formal.is_registered) take_ending(letters, name, country);  // 3M中国有限公司

  Range core = name;
  while (take_ending(letters, core, trade_words())) {
  }
  while (const std::uint32_t length = place_length(letters, core, formal.is_registered))
    core.begin += length;
  while (formal.is_registered &&
         (take_unlisted_trade(letters, core) || take_ending(letters, core, trade_words()))) {
  }
  formal.place = {name.begin, core.begin};
  formal.core = core;
  formal.trade = {core.end, name.end};
  return formal;
}

bool has_own_trade(Letters letters, const FormalName& formal) {
  static const Words vague = word_list("vague_trades");
  return formal.trade.size() > 0 &&
         vague.after(letters, letters.skip_space(formal.trade.begin)) == 0 &&
         letters[formal.trade.begin].code != U'(';
}

Range known_brand_within(Letters letters, const FormalName& formal) {
  const Range core = formal.core;
  if (!formal.is_registered || known_as(letters, core) != nullptr) return {};

  const auto fits = [&](Range part, Range rest) {
    const KnownBrand* brand = known_as(letters, part);
    if (brand == nullptr || brand->is_channel || prose::is_inside_word(letters, part.begin) ||
        prose::is_inside_word(letters, part.end))
      return false;
    // One more character mostly makes another name, and a short name may be anybody's.
    const bool is_apart = rest.size() > 1 || is_one_of(letters[rest.begin], U"酒茶药");
    return is_apart && (!has_own_trade(letters, formal) ||
                        (part.size() > 2 && !look_up(letters, part).is_common()) ||
                        (KnownBrands::bundled().trades_in(letters) & brand->trades).any());
  };
  for (std::uint32_t size = core.size(); size-- > shortest_core;) {
    const Range first{core.begin, core.begin + size};
    const Range last{core.end - size, core.end};
    if (!letters[first.end - 1].is_joiner() && fits(first, {first.end, core.end})) return first;
    if (!letters[last.begin].is_joiner() && fits(last, {core.begin, last.begin})) return last;
  }
  return {};
}

Range registered_name_around(Letters letters, Range core) {
  const std::uint32_t reach = letters[core.begin].is_ideograph() ? 14 : 32;
  for (std::uint32_t at = core.end; at < core.end + reach; ++at) {
    if (letters[at].kind >= Kind::cell_edge) break;
    const std::uint32_t form =
        prose::is_inside_word(letters, at) ? 0 : registered_forms().after(letters, at);
    if (form == 0) continue;
    if (!is_middle_of_name(letters, {core.end, at})) break;
    // The longest run of places that ends at the core.
    constexpr std::uint32_t longest_place = 9;
    for (std::uint32_t begin = core.begin - std::min(core.begin, longest_place);; ++begin) {
      Range rest{begin, core.end};
      while (rest.begin < core.begin) {
        const std::uint32_t length = place_length(letters, rest, true);
        if (length == 0) break;
        rest.begin += length;
      }
      if (rest.begin == core.begin) return {begin, at + form};
    }
  }
  return {};
}

Company::Company(std::string_view name) {
  const std::vector<Letter> spelt = prose::spell(name);
  const Letters letters(spelt);
  const FormalName formal = parse_formal_name(letters, {0, letters.size()});
  core_ = prose::key_of(letters, formal.core);
  places_ = keys_in(letters, formal.place);
  trades_ = keys_in(letters, formal.trade);
  is_well_known_ = known_as(letters, formal.core) != nullptr;
}

/// Some trade words end a company's name with no legal form: 招商证券, Blue Fern Landscaping.
bool Company::is_of_another_trade(Letters letters, Range name) const {
  static const Words licensed = word_list("licensed_trades");
  const std::uint32_t begin = letters.skip_space(name.end);
  const Words& words = letters[begin].capital && !is_well_known_ ? trade_words() : licensed;
  const Range next{begin, begin + words.after(letters, begin)};
  return next.size() > 0 && prose::key_of(letters, name) == core_ &&
         differ(trades_, keys_in(letters, next));
}

bool Company::is_another(Letters letters, Range name) const {
  const Range registered = registered_name_around(letters, name);
  if (registered.size() == 0) return is_of_another_trade(letters, name);
  const FormalName theirs = parse_formal_name(letters, registered);
  const std::u32string core = prose::key_of(letters, theirs.core);
  if (!core.starts_with(core_)) return false;  // The name is an alias of another kind.
  // A well-known brand has subsidiaries in many places.
  return core != core_ || differ(trades_, keys_in(letters, theirs.trade)) ||
         (!is_well_known_ && differ(places_, keys_in(letters, theirs.place)));
}

}  // namespace sounding::brand
