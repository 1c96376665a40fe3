#include "terms.hpp"

#include "../names/derived_names.hpp"
#include "../names/model_name.hpp"
#include "../names/near_names.hpp"
#include "../names/spelt_name.hpp"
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

/// Whether a word or a number of a model starts at a position: Model |Y, ES|8, 宋|PLUS; but not
/// P7|i.
bool starts_word(Letters model, std::uint32_t at) {
  return model[at].is_alphanumeric() && model[at].kind != model[at - 1].kind &&
         !model[at - 1].is_digit() && model[at - 1].kind != Kind::dot;
}

/// Where the well-known product line that starts a model ends: Galaxy| S24. 0 if none does.
std::uint32_t end_of_line(const SpeltName& model, const KnownBrand* make) {
  for (std::uint32_t cut = model.size(); make != nullptr && cut > 1; --cut) {
    if (cut < model.size() && !model.may_cut(cut)) continue;
    const auto [brand, is_line] = known_as(model.text({0, cut}));
    if (is_line && brand == make) return cut;
  }
  return 0;
}

}  // namespace

const Terms& Terms::bundled() {
  // English only: the names of lists.
  static const Terms bundled = [] {
    Terms terms;
    for (const KnownBrand& brand : KnownBrands::bundled().all()) {
      for (const auto* names : {&brand.spellings, &brand.lines}) {
        for (const std::string_view name : *names) terms.add(Role::known, name)->known = &brand;
      }
    }
    for (const std::string_view cue : listed_words("recommendations, predicates, registered_forms"))
      terms.add(Role::cue, cue);
    for (const std::string_view word : listed_words("not_knowing, information, unknown, called"))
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
  const KnownBrand* known = is_namesake(named.name) ? nullptr : first_known(names);
  // 问界 AITO is no model, and has its parts among its derived names.
  const auto split =
      names_within(named.name).empty() ? split_model(named.name, makes) : std::nullopt;
  if (split) {
    bearer.maker = maker_called(split->make);
    known = known_as(split->make).brand;
  }
  if (bearer.brand == target && bearer.product == no_index) own_maker_ = bearer.maker;
  const Company& company = companies_.emplace_back(named.name);
  for (const std::string& name : names) {
    const bool is_bare = is_model_code(name) && (name != named.name || !makes.empty());
    if (is_bare) {
      add_model(name, bearer, known);
    } else if (Term* term = add(Role::name, name, bearer)) {
      term->known = known;
      term->is_model = split.has_value();
      term->is_derived = std::ranges::count(named.derived, name) > 0;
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
    return add_model(split->model, bearer, known);
  }
  if (bearer.product != no_index) return;
  const std::vector<std::string> shared = short_names(named.name);
  for (const std::string& part : near_names(named)) {
    Term* term = add(Role::part, part, bearer);
    term->known = known;
    term->is_derived = std::ranges::count(shared, part) > 0;
  }
}

/// Models of several makers may share a name, which is then one term.
void Terms::add_model(const std::string& model, Bearer bearer, const KnownBrand* make) {
  const SpeltName spelt(model);
  const Letters letters = spelt.letters();
  const std::uint32_t line = end_of_line(spelt, make);
  if (line > 0 && line < spelt.size()) add_model(spelt.text(spelt.rest(line)), bearer, make);
  bearer.implies_make = line > 0 && OrdinaryWord::find(letters) == nullptr;
  const auto add_once = [&](Role role, const std::string& text) {
    Term*& term = models_[key_of(text) + U" " + key_of(model)];
    if (term == nullptr) {
      term = add(role, text, bearer);
      term->known = make;
    } else {
      term->bearers.push_back(bearer);
    }
    return term;
  };
  add_once(Role::model, model);
  for (std::uint32_t at = 1; at < spelt.size(); ++at) {
    if (!starts_word(letters, at)) continue;
    add_once(Role::short_model, "/" + spelt.text({at, spelt.size()}))->stem =
        prose::codes_of(spelt.text({0, letters.skip_back(at, &Letter::is_joiner)}));
  }
}

std::uint32_t Terms::maker_called(const std::string& make) {
  if (const auto found = makers_.find(key_of(make)); found != makers_.end()) return found->second;
  std::vector<std::string_view> names{make};
  const KnownBrand* known = known_as(make).brand;
  if (known != nullptr) {
    names.insert(names.end(), known->spellings.begin(), known->spellings.end());
    names.insert(names.end(), known->lines.begin(), known->lines.end());
  }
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
