#include "derived_names.hpp"

#include "../words/dictionary.hpp"
#include "../words/ordinary_words.hpp"
#include "../words/wording.hpp"
#include "known_brands.hpp"
#include "model_name.hpp"
#include "spelt_name.hpp"

#include <algorithm>
#include <iterator>
#include <map>

namespace sounding::brand {
namespace {

using prose::key_of;

/// Whether the core could stand for the whole name. 北京 is not 北京银行, nor 天猫 天猫养车.
bool may_stand_alone(Letters letters, const FormalName& formal) {
  static const prose::Words places = word_list("places");
  const KnownBrand* whole = known_as(letters, {formal.place.begin, formal.trade.end});
  const KnownBrand* core = known_as(letters, formal.core);
  if (places.has(letters, formal.core) || trade_words().has(letters, formal.core)) return false;
  if (core != nullptr)
    return (whole == nullptr && (!core->is_channel || formal.is_registered)) || whole == core;
  if (formal.trade.size() == 0) return whole == nullptr;  // Not 白药 for 云南白药.
  // An English word would be found in any title: General for General Motors.
  return letters[formal.core.begin].is_ideograph() ||
         (formal.core.size() > 2 && !look_up(letters, formal.core).is_common());
}

/// Whether it names a kind of product, as 格力空调 does, and not a whole company, as 格力电器.
bool is_product_kind(std::string_view name) {
  static const prose::Words kinds(KnownBrands::bundled().chinese_trade_words());
  const SpeltName spelt(name);
  const FormalName formal = spelt.parts();
  return !formal.is_registered && formal.trade.size() > 0 &&
         kinds.before(spelt.letters(), formal.trade.end) > 0;
}

std::vector<std::string> derive(const Named& named) {
  std::vector<std::string> names = names_within(named.name);
  std::vector<std::string> formal = names;
  formal.push_back(named.name);
  std::ranges::copy_if(named.aliases, std::back_inserter(formal), [](const std::string& alias) {
    return SpeltName(alias).parts().is_registered;
  });
  for (const std::string& name : formal)
    std::ranges::move(short_names(name), std::back_inserter(names));
  // The alias of a model may be its maker's name, and the maker has other models.
  if ((names_within(named.name).empty() && split_model(named.name)) || is_namesake(named.name))
    return names;

  std::vector<std::string> given = named.all_names();
  given.insert(given.begin() + 1, names.begin(), names.end());
  for (const std::string& name : given) {
    const auto [brand, is_line] = known_as(name);
    if (brand == nullptr || is_line) continue;
    names.insert(names.end(), brand->spellings.begin(), brand->spellings.end());
    names.insert(names.end(), brand->lines.begin(), brand->lines.end());
    break;
  }
  return names;
}

/// Where a Chinese name and a Latin one meet, with nothing else in the name.
std::optional<std::uint32_t> change_of_script(Letters letters) {
  const auto is_latin = [](const Letter& one) {
    return one.is_alphabetic() || one.is_joiner() || one.code == U'&';
  };
  const bool starts_chinese = letters[0].is_ideograph();
  const std::uint32_t cut =
      starts_chinese ? letters.skip(0, &Letter::is_ideograph) : letters.skip(0, is_latin);
  const std::uint32_t end =
      starts_chinese ? letters.skip(cut, is_latin) : letters.skip(cut, &Letter::is_ideograph);
  return cut > 0 && cut < end && end == letters.size() ? std::optional(cut) : std::nullopt;
}

}  // namespace

std::vector<std::string> names_within(std::string_view name) {
  const SpeltName spelt(name);
  const Letters letters = spelt.letters();
  std::vector<Range> parts;
  const auto add = [&](std::uint32_t begin, std::uint32_t end) {
    const Range part{letters.skip_space(begin), letters.skip_space_back(end)};
    if (part.begin + 2 <= part.end) parts.push_back(part);
  };
  std::uint32_t begin = 0;
  for (std::uint32_t at = 0; at < spelt.size(); ++at) {
    const bool is_chinese_comma = letters[at].code == U',' && letters[at - 1].is_ideograph();
    const bool opens_ending = letters[at].code == U'(' && letters[spelt.size() - 1].code == U')';
    if (prose::is_one_of(letters[at], U"/、|;") || is_chinese_comma || opens_ending)
      add(std::exchange(begin, at + 1), at);
  }
  const bool has_brackets = begin > 0 && letters[begin - 1].code == U'(';
  if (const auto cut = change_of_script(letters)) add(0, begin = *cut);
  add(begin, spelt.size() - (has_brackets ? 1 : 0));
  if (parts.size() < 2 || known_as(name).brand != nullptr) return {};

  // Each part must be a name by itself: not 汽车 in 小米（汽车）, nor ONE in 理想ONE.
  const auto is_name = [&](Range part) {
    if (known_as(letters, part) != nullptr) return !known_as(spelt.text(part)).is_line;
    const bool is_latin = letters[part.begin].is_alphabetic();
    if (letters.any_in(part, &Letter::is_digit) || look_up(letters, part) ||
        trade_words().has(letters, part))
      return false;
    const bool is_set_apart =
        !letters[part.begin - 1].is_wordlike() && !letters[part.end].is_wordlike();
    return is_set_apart &&
           (is_latin ? part.size() > 3 : !prose::is_one_of(letters[part.end - 1], U"版款店型"));
  };
  if (!std::ranges::all_of(parts, is_name)) return {};
  std::vector<std::string> names;
  for (const Range part : parts) names.push_back(spelt.text(part));
  return names;
}

std::vector<std::string> short_names(std::string_view name) {
  const SpeltName spelt(name);
  const Letters letters = spelt.letters();
  const FormalName formal = spelt.parts();
  const std::u32string whole = key_of(name);
  std::vector<std::string> names;
  const auto add = [&](Range part) {
    if (part.size() == 0 || key_of(letters, part) == whole) return;
    if (const std::string text = spelt.text(part); std::ranges::count(names, text) == 0)
      names.push_back(text);
  };
  const bool has_core = may_stand_alone(letters, formal);
  if (!has_core || look_up(letters, formal.core)) add({formal.place.begin, formal.trade.end});
  if (formal.trade.size() > 0) add(formal.trade_name(letters));
  if (has_core) add(formal.core);
  add(known_brand_within(letters, formal));
  return names;
}

bool is_namesake(std::string_view name) {
  const SpeltName spelt(name);
  const Letters letters = spelt.letters();
  const FormalName formal = spelt.parts();
  const KnownBrand* brand = known_as(letters, formal.core);
  return brand != nullptr && has_own_trade(letters, formal) &&
         OrdinaryWord::find(
             Letters(letters.all().subspan(formal.core.begin, formal.core.size()))) != nullptr &&
         known_as(letters, formal.trade_name(letters)) != brand &&
         (KnownBrands::bundled().trades_in(letters) & brand->trades).none();
}

void add_derived_names(std::vector<Named>& names) {
  struct Claim {
    const Named* by = nullptr;  ///< Null for a name that the user gave.
    bool is_weak = false;       ///< It yields to the company whose product it is.
  };
  std::map<std::u32string, std::vector<Claim>> claims;
  std::vector<std::vector<std::string>> derived;
  for (const Named& named : names) {
    for (const std::string& name : named.all_names()) claims[key_of(name)].push_back({});
    const Claim claim{&named, named.is_product || is_product_kind(named.name)};
    for (const std::string& name : derived.emplace_back(derive(named)))
      claims[key_of(name)].push_back(claim);
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    Named& named = names[index];
    for (const std::string& name : derived[index]) {
      const std::u32string key = key_of(name);
      std::vector<Claim>& rivals = claims[key];
      const bool is_weak = std::ranges::find(rivals, &named, &Claim::by)->is_weak;
      const auto yields = [&](const Claim& other) {
        return other.by == &named || (other.is_weak && !is_weak);
      };
      const auto is_it = [&](const std::string& phrase) { return key_of(phrase) == key; };
      if (std::ranges::all_of(rivals, yields) && std::ranges::none_of(named.exclude, is_it))
        named.derived.push_back(name);
      rivals.push_back({});
    }
  }
}

}  // namespace sounding::brand
