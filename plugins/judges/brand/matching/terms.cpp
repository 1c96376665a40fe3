#include "terms.hpp"

#include "../names/near_names.hpp"
#include "../names/roster.hpp"
#include "../words/wording.hpp"
#include "common/prose/prose.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

using prose::key_of;

const KnownBrand* first_known(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (const KnownBrand* known = known_as(name).brand) return known;
  }
  return nullptr;
}

/// Where the last word or number of a model starts: Model |Y, ES|8, 宋|PLUS. 0 if it has only one.
std::uint32_t last_word_of(Letters model) {
  const bool is_number = model[model.size() - 1].is_digit();
  const std::uint32_t begin =
      model.skip_back(model.size(), is_number ? &Letter::is_digit : &Letter::is_alphabetic);
  const bool is_suffix = !is_number && model[begin - 1].is_digit();  // P7i
  return begin == model.size() || is_suffix ? 0 : begin;
}

}  // namespace

const Terms& Terms::bundled() {
  static const Terms bundled = [] {
    Terms terms;
    for (const KnownBrand& brand : KnownBrands::bundled().all()) {
      for (const auto* names : {&brand.spellings, &brand.lines}) {
        for (const std::string_view name : *names) terms.add(Role::known, name)->known = &brand;
      }
    }
    for (const std::string_view cue : listed_words("recommendations, predicates, registered_forms"))
      terms.add(Role::cue, cue);
    for (const std::string_view word : listed_words("not_knowing, information"))
      terms.add(Role::denial, word);
    return terms;
  }();
  return bundled;
}

Terms::Terms(std::span<const Brand> brands, const MoreBrands& more)
    : maker_count_(static_cast<std::uint32_t>(brands.size())) {
  for (std::uint32_t index = 0; index < brands.size(); ++index) {
    for (const std::string& name : brands[index].all_names()) makers_.emplace(key_of(name), index);
  }
  for (std::uint32_t index = 0; index < brands.size(); ++index) {
    const Brand& brand = brands[index];
    const std::uint32_t maker = brand.parent.value_or(index);
    add_named(brand, {index, no_index, maker},
              brand.parent ? brands[maker].all_names() : std::vector<std::string>());
    for (std::uint32_t product = 0; product < brand.products.size(); ++product) {
      add_named(brand.products[product], {index, product, maker}, brands[maker].all_names());
    }
  }
  for (const auto& [name, spellings] : more) {
    KnownBrand& brand = more_brands_.emplace_back(KnownBrand{.spellings = {name}});
    brand.spellings.insert(brand.spellings.end(), spellings.begin(), spellings.end());
    for (std::string_view& spelling : brand.spellings) {
      Term* term = add(Role::known, spelling);
      term->known = &brand;
      spelling = term->text;
    }
    brand.is_users = true;
  }
}

void Terms::add_named(const Named& named, Bearer bearer, const std::vector<std::string>& makes) {
  const std::vector<std::string> names = named.all_names();
  const KnownBrand* known = first_known(names);
  const auto split = split_model(named.name, makes);
  if (split) {
    bearer.maker = maker_called(split->make);
    known = known_as(split->make).brand;
  }
  if (bearer.brand == target && bearer.product == no_index) own_maker_ = bearer.maker;
  const Company& company = companies_.emplace_back(named.name);
  for (const std::string& name : names) {
    const bool is_bare = is_model_code(name) && (name != named.name || !makes.empty());
    if (is_bare) {
      add_model(name, bearer);
    } else if (Term* term = add(Role::name, name, bearer)) {
      term->known = known;
      if (company.is_distinct()) term->company = &company;
    }
  }
  for (const std::string& phrase : named.exclude) {
    add(Role::exclusion, phrase, bearer);
    longest_exclusion_ =
        std::max(longest_exclusion_, 4 * static_cast<std::uint32_t>(key_of(phrase).size()));
  }
  if (split) {
    bearer.needs_make = true;
    return add_model(split->model, bearer);
  }
  if (bearer.product != no_index) return;
  for (const std::string& part : near_names(named)) add(Role::part, part, bearer)->known = known;
}

/// Models of several makers may share a name, which is then one term.
void Terms::add_model(const std::string& model, Bearer bearer) {
  const std::vector<Letter> spelt = prose::spell(model);
  const Letters letters(spelt);
  const auto [known, is_line] = known_as(model);
  bearer.implies_make = is_line && OrdinaryWord::find(letters) == nullptr &&
                        makers_.contains(key_of(known->spellings.front())) &&
                        maker_called(std::string(known->spellings.front())) == bearer.maker;
  const auto add_once = [&](Role role, const std::string& text) {
    Term*& term = models_[{role, key_of(model)}];
    if (term == nullptr) return term = add(role, text, bearer);
    term->bearers.push_back(bearer);
    return term;
  };
  add_once(Role::model, model);
  if (const std::uint32_t last = last_word_of(letters); last > 0) {
    const auto part = [&](std::uint32_t begin, std::uint32_t end) {
      return std::string(prose::slice(model, {letters[begin].begin, letters[end - 1].end()}));
    };
    add_once(Role::short_model, "/" + part(last, letters.size()))->stem =
        prose::codes_of(part(0, letters.skip_space_back(last)));
  }
}

std::uint32_t Terms::maker_called(const std::string& make) {
  if (const auto found = makers_.find(key_of(make)); found != makers_.end()) return found->second;
  std::vector<std::string_view> names{make};
  const KnownBrand* known = known_as(make).brand;
  if (known != nullptr) names.insert(names.end(), known->spellings.begin(), known->spellings.end());
  for (const std::string_view name : names) {
    if (makers_.emplace(key_of(name), maker_count_).second)
      add(Role::make, name, {.maker = maker_count_})->known = known;
  }
  return maker_count_++;
}

/// Null for a text with no letters.
Term* Terms::add(Role role, std::string_view text, Bearer bearer) {
  const std::vector<Letter> spelt = prose::spell(text);
  if (std::ranges::none_of(spelt, &Letter::is_wordlike)) return nullptr;
  Term& term = terms_.emplace_back(Term{.role = role,
                                        .text = std::string(text),
                                        .bearers = {bearer},
                                        .has_capital = std::ranges::any_of(spelt, &Letter::capital),
                                        .ordinary = OrdinaryWord::find(Letters(spelt))});
  lexicon_.add(text);
  spelt_as_.push_back(&term);
  if (const std::size_t at = text.find(" & "); at != text.npos) {
    lexicon_.add(std::string(text).replace(at, 3, " and "));
    spelt_as_.push_back(&term);
  }
  return &term;
}

}  // namespace sounding::brand
