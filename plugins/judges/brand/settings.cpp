#include "settings.hpp"

#include "common/basics/edit_distance.hpp"
#include "common/brands/names/derived_names.hpp"
#include "common/brands/names/known_brands.hpp"
#include "common/brands/names/model_name.hpp"
#include "common/brands/names/roster.hpp"
#include "common/prose/prose.hpp"

#include <sounding/failure.hpp>
#include <sounding/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace sounding::brand {
namespace {

using Names = std::vector<std::string>;

std::string pointer_to(std::string_view parameter, std::string_view key) {
  std::string pointer = fmt::format("/{}/", parameter);
  for (const char byte : key) {
    pointer += byte == '~' ? "~0" : byte == '/' ? "~1" : std::string(1, byte);
  }
  return pointer;
}

const std::string& nearest(const std::string& name, const Names& choices) {
  const std::u32string key = prose::key_of(name);
  return *std::ranges::min_element(choices, {}, [&](const std::string& choice) {
    return edits_between<char32_t>(key, prose::key_of(choice));
  });
}

void check_not_blank(const std::string& text, const std::string& pointer) {
  if (std::ranges::any_of(prose::spell(text), &Letter::is_wordlike)) return;
  throw bad_param(
      pointer, Message("judge_brand.blank", "\"{}\" is blank: it needs a letter or a digit", text));
}

void check_none_blank(const Names& items, const std::string& pointer) {
  for (std::size_t index = 0; index < items.size(); ++index) {
    check_not_blank(items[index], fmt::format("{}/{}", pointer, index));
  }
}

Message not_a_brand(const std::string& key) {
  return Message("judge_brand.not_a_brand",
                 "\"{}\" is not the target_brand or one of the competitor_brands", key);
}

Message not_tracked(const std::string& key) {
  return Message("judge_brand.not_tracked",
                 "\"{}\" is not the target_brand, or one of the competitor_brands or products",
                 key);
}

Message not_a_dimension(const std::string& key) {
  return Message("judge_brand.not_a_dimension", "\"{}\" is not one of the key_dimensions", key);
}

/// Checks that every key is one of `known`, and that no item is blank.
void check_lists(const Lists& lists, std::string_view parameter, const Names& known,
                 Message (*unknown)(const std::string& key)) {
  for (const auto& [key, items] : lists) {
    const std::string pointer = pointer_to(parameter, key);
    if (std::ranges::find(known, key) == known.end()) {
      if (known.empty()) throw bad_param(pointer, unknown(key));
      throw bad_param(pointer, Message("judge_brand.nearest", "{}; the nearest is \"{}\"",
                                       unknown(key), nearest(key, known)));
    }
    check_none_blank(items, pointer);
  }
}

/// Whether it has two labels or more, and nothing of an address or a list.
bool is_host(std::string_view text) {
  const std::size_t dot = text.find('.', 1);
  const auto has = [text](std::string_view mark) { return text.find(mark) != text.npos; };
  return dot != text.npos && dot + 1 < text.size() && text.find_first_of("/:@* ,;") == text.npos &&
         !has("，") && !has("、") && !has("；");
}

/// The same for a brand, its products, and the models of one make.
std::u32string maker_of(const std::string& name, const std::vector<Brand>& brands) {
  auto top = std::ranges::find_if(brands, [&](const Brand& brand) {
    return brand.name == name || std::ranges::count(brand.products, name, &Named::name) > 0;
  });
  if (top == brands.end()) return prose::key_of(name);
  for (std::size_t steps = 0; top->parent && steps < brands.size(); ++steps)
    top = brands.begin() + *top->parent;
  const auto split = split_model(top->name);
  return prose::key_of(split ? split->make : top->name);
}

/// A site has one owner, though one maker's models may all list it.
void check_domains(const Lists& domains, const std::vector<Brand>& brands) {
  std::map<std::string, std::string> owners;
  for (const auto& [brand, hosts] : domains) {
    for (std::size_t index = 0; index < hosts.size(); ++index) {
      const std::string pointer = fmt::format("{}/{}", pointer_to("domains", brand), index);
      if (!is_host(hosts[index])) {
        throw bad_param(pointer,
                        Message("judge_brand.not_a_host",
                                "\"{}\" is not a host name such as example.com", hosts[index]));
      }
      std::string host = ascii_lower(hosts[index]);
      if (host.starts_with("www.")) host.erase(0, 4);
      const std::string& owner = owners.try_emplace(host, brand).first->second;
      if (maker_of(owner, brands) == maker_of(brand, brands)) continue;
      throw bad_param(pointer, Message("judge_brand.shared_domain",
                                       "\"{}\" is given to both \"{}\" and \"{}\". Keep it for one",
                                       hosts[index], owner, brand));
    }
  }
}

/// To exclude the name itself would leave nothing to count. A derived name may be excluded.
void check_exclusions(const Named& named) {
  for (std::size_t index = 0; index < named.exclude.size(); ++index) {
    const std::u32string key = prose::key_of(named.exclude[index]);
    const auto is_it = [&](const std::string& name) { return prose::key_of(name) == key; };
    if (!is_it(named.name) && std::ranges::none_of(named.aliases, is_it)) continue;
    throw bad_param(fmt::format("{}/{}", pointer_to("exclude", named.name), index),
                    Message("judge_brand.excludes_itself",
                            "\"{}\" is the name or an alias of \"{}\", which would then never "
                            "count. Exclude a longer phrase that contains it",
                            named.exclude[index], named.name));
  }
}

Names list_for(const Lists& lists, const std::string& key) {
  const auto found = lists.find(key);
  return found == lists.end() ? Names() : found->second;
}

/// Remembers which brand each spelling belongs to.
class Owners {
 public:
  void claim(const std::string& name, const std::string& brand, const std::string& pointer) {
    check_not_blank(name, pointer);
    const std::string& owner = owners_.try_emplace(prose::key_of(name), brand).first->second;
    if (owner == brand) return;
    throw bad_param(pointer,
                    Message("judge_brand.shared_name", "\"{}\" would name both \"{}\" and \"{}\"",
                            name, owner, brand));
  }

 private:
  std::map<std::u32string, std::string> owners_;
};

/// The brand of each product. One that is not yet among the names joins them.
std::map<std::string, std::string> assign_products(const Lists& products, Names& names,
                                                   Owners& owners) {
  std::map<std::string, std::string> brand_of;
  for (const auto& [brand, list] : products) {
    for (std::size_t index = 0; index < list.size(); ++index) {
      const std::string& product = list[index];
      const std::string pointer = fmt::format("{}/{}", pointer_to("products", brand), index);
      owners.claim(product, product, pointer);
      for (std::string above = brand; !above.empty();
           above = brand_of.contains(above) ? brand_of[above] : "") {
        if (above == product)
          throw bad_param(pointer, Message("judge_brand.own_product",
                                           "\"{}\" would be its own product", product));
      }
      if (const std::string& first = brand_of.try_emplace(product, brand).first->second;
          first != brand) {
        throw bad_param(pointer, Message("judge_brand.shared_product",
                                         "\"{}\" is already a product of \"{}\"", product, first));
      }
      if (std::ranges::count(names, product) == 0) names.push_back(product);
    }
  }
  return brand_of;
}

/// 小鹏、比亚迪 as one name would count both for one brand, or neither.
void check_is_one_brand(const std::string& name, const std::string& pointer) {
  const Names parts = names_within(name);
  const auto are_two = [](const std::string& one, const std::string& other) {
    const KnownBrand* first = known_as(one).brand;
    const KnownBrand* second = known_as(other).brand;
    return first != nullptr && second != nullptr && first != second;
  };
  const bool is_list = name.find("、") != name.npos || name.find("，") != name.npos;
  if (parts.empty() || (!is_list && (name.find('/') == name.npos ||
                                     std::ranges::adjacent_find(parts, are_two) == parts.end())))
    return;
  throw bad_param(pointer, Message("judge_brand.several_names",
                                   "\"{}\" has several names. Give each brand by itself, as in "
                                   "[{}], and its other names in aliases",
                                   name, fmt::to_string(fmt::join(parts, ", "))));
}

void check_field(const Settings& settings) {
  for (const auto& [name, spellings] : settings.known_brands) {
    const std::string pointer = pointer_to("known_brands", name);
    check_not_blank(name, pointer);
    check_none_blank(spellings, pointer);
  }
  check_none_blank(settings.not_brands, "/not_brands");
}

}  // namespace

std::vector<Brand> tracked_brands(const Settings& settings) {
  Owners owners;
  owners.claim(settings.target_brand, settings.target_brand, "/target_brand");
  check_is_one_brand(settings.target_brand, "/target_brand");
  Names names{settings.target_brand};
  for (std::size_t index = 0; index < settings.competitor_brands.size(); ++index) {
    const std::string& name = settings.competitor_brands[index];
    const std::string pointer = fmt::format("/competitor_brands/{}", index);
    owners.claim(name, name, pointer);
    check_is_one_brand(name, pointer);
    // Several judges may share one list, which then holds each one's target.
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  const std::size_t listed = names.size();
  check_lists(settings.products, "products", names, not_a_brand);
  const auto brand_of = assign_products(settings.products, names, owners);
  check_lists(settings.aliases, "aliases", names, not_tracked);
  check_lists(settings.exclude, "exclude", names, not_tracked);
  check_lists(settings.domains, "domains", names, not_tracked);
  check_field(settings);

  std::vector<Named> all;
  for (const std::string& name : names) {
    const Named& named = all.emplace_back(
        Named{name, list_for(settings.aliases, name), list_for(settings.exclude, name)});
    for (std::size_t index = 0; index < named.aliases.size(); ++index) {
      owners.claim(named.aliases[index], name,
                   fmt::format("{}/{}", pointer_to("aliases", name), index));
    }
  }
  return arrange(std::move(all), listed, brand_of);
}

void check_can_count(const Settings& settings, const std::vector<Brand>& brands) {
  for (const Brand& brand : brands) {
    check_exclusions(brand);
    for (const Named& product : brand.products) check_exclusions(product);
  }
  check_domains(settings.domains, brands);
}

std::vector<Dimension> key_dimensions(const Settings& settings) {
  std::vector<Dimension> dimensions;
  for (const std::string& name : settings.key_dimensions) {
    const std::string pointer = fmt::format("/key_dimensions/{}", dimensions.size());
    check_not_blank(name, pointer);
    if (std::ranges::find(dimensions, name, &Dimension::name) != dimensions.end()) {
      throw bad_param(pointer, Message("judge_brand.listed_twice", "\"{}\" is listed twice", name));
    }
    const Names keywords = list_for(settings.dimension_keywords, name);
    dimensions.push_back({name, keywords.empty() ? Names{name} : keywords});
  }
  check_lists(settings.dimension_keywords, "dimension_keywords", settings.key_dimensions,
              not_a_dimension);
  return dimensions;
}

std::optional<std::string> model_to_ask(const Settings& settings) {
  if (!settings.use_llm.value_or(settings.llm.has_value())) return std::nullopt;
  if (settings.llm.value_or("").empty()) {
    throw bad_param("/use_llm",
                    Message("judge_brand.no_model", "there is no model to ask: name one in llm"));
  }
  return settings.llm;
}

}  // namespace sounding::brand
