#include "roster.hpp"

#include "derived_names.hpp"
#include "known_brands.hpp"
#include "model_name.hpp"
#include "spelt_name.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

using Parents = std::vector<std::optional<std::size_t>>;
using prose::key_of;

/// Whether a name that starts with a brand's is one of its products.
bool is_product_of(const Named& brand, const std::string& name, const SpeltName& spelt,
                   std::uint32_t cut) {
  const auto is_it = [&](const std::string& phrase) { return key_of(phrase) == key_of(name); };
  if (!spelt.may_cut(cut)) return false;
  const auto [known, is_line] = known_as(name);

  // 格力高 and 长安马自达 are brands themselves, and so is 平安银行 beside 中国平安.
  const bool extends_name = key_of(spelt.letters(), {0, cut}) == key_of(brand.name);
  const auto [partner, is_own_line] = known_as(spelt.text(spelt.rest(cut)));
  const bool is_another_brand =
      (known != nullptr && !is_line && known != known_as(spelt.text({0, cut})).brand &&
       !(extends_name && spelt.ends_in_trade(cut))) ||
      (partner != nullptr && !is_own_line && spelt.rest(cut).size() > 2);
  // iPhone 16 Pro is the rival of iPhone 16.
  const bool extends_model =
      split_model(brand.name) && spelt.letters().any_in({0, cut}, &Letter::is_digit);
  return !is_another_brand && !extends_model && std::ranges::none_of(brand.exclude, is_it);
}

/// The name that each one extends, if any: 理想 for 理想L9.
Parents find_parents(const std::vector<Named>& names) {
  std::map<std::u32string, std::size_t> owners;
  for (std::size_t index = 0; index < names.size(); ++index) {
    for (const std::string& name : names[index].all_names()) owners.emplace(key_of(name), index);
  }
  Parents parents(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string& name = names[index].name;
    const SpeltName spelt(name);
    for (std::uint32_t cut = spelt.size(); cut-- > 1 && !parents[index];) {
      const auto owner = owners.find(key_of(spelt.letters(), {0, cut}));
      if (owner == owners.end() || owner->second == index ||
          !is_product_of(names[owner->second], name, spelt, cut))
        continue;
      parents[index] = owner->second;
    }
    // iPhone 16 does not start with 苹果.
    const auto split = parents[index] ? std::nullopt : split_model(name);
    const auto maker =
        split && split->model == name ? owners.find(key_of(split->make)) : owners.end();
    if (maker != owners.end() && maker->second != index) parents[index] = maker->second;
  }
  // The target's short name among its competitors is only the target again: 理想 for 理想汽车.
  for (const std::string& name : short_names(names[target].name)) {
    const auto owner = owners.find(key_of(name));
    if (owner == owners.end() || owner->second == target ||
        key_of(names[owner->second].name) != owner->first)
      continue;
    parents[owner->second] = target;
    parents[target].reset();
  }
  return parents;
}

/// A name and those that it belongs to, from itself upwards.
std::vector<std::size_t> line_of(std::size_t index, const Parents& parents) {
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
  for (Named& named : names) named.is_product = owners.contains(named.name);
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

}  // namespace sounding::brand
