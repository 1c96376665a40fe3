#include "roster.hpp"

#include "../words/dictionary.hpp"
#include "../words/wording.hpp"
#include "common/prose/prose.hpp"
#include "formal_name.hpp"
#include "known_brands.hpp"

#include <algorithm>
#include <iterator>

namespace sounding::brand {
namespace {

using Names = std::vector<std::string>;
using prose::key_of;

/// A name, and where it may be divided.
class Spelt {
 public:
  explicit Spelt(std::string_view name) : name_(name), spelt_(prose::spell(name)) {}

  Letters letters() const { return Letters(spelt_); }
  std::uint32_t size() const { return letters().size(); }
  Range rest(std::uint32_t cut) const { return {letters().skip(cut, &Letter::is_joiner), size()}; }
  std::string text(Range part) const {
    return std::string(prose::slice(name_, {spelt_[part.begin].begin, spelt_[part.end - 1].end()}));
  }

  /// Whether a product's own part may start at a position. 小鹏P7i is no kind of 小鹏P7.
  bool may_cut(std::uint32_t cut) const {
    const Letter& left = spelt_[cut - 1];
    const Letter& right = letters()[rest(cut).begin];
    if (left.is_joiner() || !right.is_wordlike()) return false;
    if (spelt_[cut].kind == Kind::dot) return false;
    if (spelt_[cut].is_joiner() || !left.is_alphanumeric() || !right.is_alphanumeric()) return true;
    if (left.is_digit()) return right.is_alphabetic() && letters()[cut + 1].is_alphabetic();
    const bool has_number = letters().any_in(rest(cut), &Letter::is_digit);
    return cut >= 3 && (right.is_digit() || (right.capital && has_number));
  }

  /// Whether all after a position only says what kind of company it is.
  bool ends_in_trade(std::uint32_t cut) const {
    return parse_formal_name(letters(), {0, size()}).core.end <= cut;
  }

 private:
  std::string_view name_;
  std::vector<Letter> spelt_;
};

Names derive(const Named& named) {
  Names names = short_names(named.name);
  for (const std::string& alias : named.aliases) {
    const Spelt spelt(alias);
    if (!parse_formal_name(spelt.letters(), {0, spelt.size()}).is_registered) continue;
    std::ranges::move(short_names(alias), std::back_inserter(names));
  }
  Names given = named.all_names();
  given.insert(given.begin() + 1, names.begin(), names.end());
  for (const std::string& name : given) {
    const auto [brand, is_line] = known_as(name);
    // The alias of a model may be its maker's name, and the maker has other models.
    if (brand == nullptr || is_line || split_model(named.name, {})) continue;
    names.insert(names.end(), brand->spellings.begin(), brand->spellings.end());
    names.insert(names.end(), brand->lines.begin(), brand->lines.end());
    break;
  }
  return names;
}

/// A derived name goes to nobody if the user gave it to anyone, or if two could claim it.
void add_derived_names(std::vector<Named>& names) {
  std::map<std::u32string, std::vector<const Named*>> claims;
  std::vector<Names> derived;
  for (const Named& named : names) {
    for (const std::string& name : named.all_names()) claims[key_of(name)].push_back(nullptr);
    for (const std::string& name : derived.emplace_back(derive(named)))
      claims[key_of(name)].push_back(&named);
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    Named& named = names[index];
    for (const std::string& name : derived[index]) {
      const std::u32string key = key_of(name);
      auto& claimants = claims[key];
      const bool is_own =
          std::ranges::all_of(claimants, [&](const Named* one) { return one == &named; });
      const bool is_excluded = std::ranges::any_of(
          named.exclude, [&](const auto& phrase) { return key_of(phrase) == key; });
      if (is_own && !is_excluded) named.derived.push_back(name);
      claimants.push_back(nullptr);
    }
  }
}

/// The name that each one extends, if any: 理想 for 理想L9.
std::vector<std::optional<std::size_t>> find_parents(const std::vector<Named>& names) {
  std::map<std::u32string, std::size_t> owners;
  for (std::size_t index = 0; index < names.size(); ++index) {
    for (const std::string& name : names[index].all_names()) owners.emplace(key_of(name), index);
  }
  std::vector<std::optional<std::size_t>> parents(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    const Spelt spelt(names[index].name);
    const auto [known, is_line] = known_as(names[index].name);
    for (std::uint32_t cut = spelt.size(); cut-- > 1 && !parents[index];) {
      const auto owner = owners.find(key_of(spelt.letters(), {0, cut}));
      if (owner == owners.end() || owner->second == index || !spelt.may_cut(cut)) continue;
      // 格力高 is no product of 格力, nor 青拓科技 of 上海青拓.
      const bool is_another_brand = known != nullptr && !is_line && spelt.rest(cut).size() == 1;
      const bool is_namesake =
          spelt.ends_in_trade(cut) && owner->first != key_of(names[owner->second].name);
      if (!is_another_brand && !is_namesake) parents[index] = owner->second;
    }
    if (parents[index] || !is_line) continue;
    const auto maker = owners.find(key_of(known->spellings.front()));
    if (maker != owners.end() && maker->second != index) parents[index] = maker->second;
  }
  return parents;
}

/// A name and those that it belongs to, from itself upwards.
std::vector<std::size_t> line_of(std::size_t index,
                                 const std::vector<std::optional<std::size_t>>& parents) {
  std::vector<std::size_t> line{index};
  for (auto next = parents[index]; next && std::ranges::count(line, *next) == 0;
       next = parents[*next]) {
    line.push_back(*next);
  }
  return line;
}

}  // namespace

std::vector<Brand> arrange(std::vector<Named> names, std::size_t listed,
                           const std::map<std::string, std::string>& owners) {
  add_derived_names(names);
  auto parents = find_parents(names);
  const auto index_of = [&](const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(names, name, &Named::name) - names.begin());
  };
  for (const auto& [product, brand] : owners) parents[index_of(product)] = index_of(brand);

  // Each name is ranked as the top of its line, except that the target's own line is kept apart.
  const std::vector<std::size_t> above_target = line_of(target, parents);
  const auto is_above_target = [&](std::size_t index) {
    return std::ranges::count(above_target, index) > 0;
  };
  std::vector<std::size_t> ranked_as;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::vector<std::size_t> line = line_of(index, parents);
    const auto joins = std::ranges::find_if(line, is_above_target);
    const bool stays_apart =
        joins == line.end() || (joins != line.begin() && *joins != target && joins[-1] < listed);
    ranked_as.push_back(stays_apart ? joins[-1] : *joins);
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (ranked_as[ranked_as[index]] != ranked_as[index]) ranked_as[index] = index;  // A circle.
  }

  std::vector<Brand> brands;
  std::vector<std::uint32_t> places(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (ranked_as[index] != index) continue;
    places[index] = static_cast<std::uint32_t>(brands.size());
    brands.push_back({names[index]});
    brands.back().is_rival = index == target || !is_above_target(index);
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    Brand& brand = brands[places[ranked_as[index]]];
    if (ranked_as[index] != index) {
      brand.products.push_back(std::move(names[index]));
    } else if (parents[index] && index != above_target.back() && is_above_target(*parents[index])) {
      brand.parent = places[*parents[index]];
    }
  }
  return brands;
}

bool is_model_code(std::string_view name) {
  constexpr std::uint32_t longest_code = 6;
  const Spelt spelt(name);
  const Letters letters = spelt.letters();
  const Range whole{0, letters.size()};
  if (prose::starts_at(letters, 0, U"model") && whole.size() > 5) return true;
  const auto [brand, is_line] = known_as(name);
  return whole.size() <= longest_code && (brand == nullptr || is_line) &&
         letters.any_in(whole, &Letter::is_digit) &&
         !letters.any_in(whole, &Letter::is_ideograph) &&
         letters.skip(0, &Letter::is_alphabetic) <= 3;
}

std::optional<ModelName> split_model(const std::string& name, const Names& makes) {
  static const prose::Words trims("pro, max, plus, ultra, mini, air, lite, ev, ai, app");
  const Spelt spelt(name);
  const Letters letters = spelt.letters();
  if (const auto [brand, is_line] = known_as(name); brand != nullptr) {
    if (!is_line) return std::nullopt;
    return ModelName{std::string(brand->spellings.front()), name};
  }
  std::optional<ModelName> by_form;
  for (std::uint32_t cut = spelt.size(); cut-- > 2;) {
    const Range model = spelt.rest(cut);
    if (!spelt.may_cut(cut) || spelt.ends_in_trade(cut) || trims.has(letters, model)) continue;
    const std::string make = spelt.text({0, cut});
    const auto [brand, is_line] = known_as(make);
    if (is_line) return ModelName{std::string(brand->spellings.front()), name};
    const bool has_code =
        letters[model.begin].is_alphanumeric() && letters.any_in(model, &Letter::is_digit);
    const auto is_make = [&](const std::string& one) { return key_of(one) == key_of(make); };
    // 大众点评 and 长城宽带 only start like a brand.
    const bool is_sure = has_code || !look_up(letters, {0, cut}).is_common();
    if (std::ranges::any_of(makes, is_make) || (brand != nullptr && is_sure))
      return ModelName{make, spelt.text(model)};
    const bool ends_word = letters[cut].kind == Kind::space || letters[cut - 1].is_ideograph();
    if (has_code && ends_word) by_form = {make, spelt.text(model)};
  }
  return by_form;
}

}  // namespace sounding::brand
