// All the strings that are looked for, and what each would mean.
#pragma once

#include "../names/brand.hpp"
#include "../names/formal_name.hpp"
#include "../names/known_brands.hpp"
#include "../words/ordinary_words.hpp"
#include "mention.hpp"

#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace sounding::brand {

enum class Role : std::uint8_t {
  name,         ///< Of a tracked brand or product.
  model,        ///< A tracked model without its make: ES8.
  short_model,  ///< The end of one, after a slash: /Y for Model Y.
  make,         ///< The untracked maker of a tracked model.
  known,        ///< A brand of the bundled list, or of the user's.
  part,         ///< A piece of a tracked name, which counts only as a near match.
  exclusion,
  denial,  ///< A word that every denial has one of.
  cue,     ///< A word beside which an unknown name may stand.
};

/// A tracked brand or product that a term may name.
struct Bearer {
  std::uint32_t brand = no_index;
  std::uint32_t product = no_index;
  std::uint32_t maker = no_index;  ///< The same for a make and all its models.
  bool needs_make = false;         ///< A model that the user gave only with its make.
  bool implies_make = false;       ///< A model that the bundled list has as this maker's own.
};

struct Term {
  Role role = Role::name;
  std::string text;
  std::vector<Bearer> bearers;  ///< Only a model may have several.
  bool has_capital = false;
  bool is_model = false;  ///< A tracked name with its make and its model.
  bool is_derived = false;
  const OrdinaryWord* ordinary = nullptr;
  const KnownBrand* known = nullptr;  ///< The well-known brand that it is, or is a product of.
  const Company* company = nullptr;   ///< For a name that other companies may share.
  std::u32string stem;                ///< What a short model's slash leaves out: "model".
};

/// Names that the user adds to the bundled list, with their other spellings.
using MoreBrands = std::map<std::string, std::vector<std::string>>;

class Terms {
 public:
  Terms(std::span<const Brand> brands, const MoreBrands& more);
  Terms(Terms&&) noexcept = default;

  /// The bundled list of brands, and the cues.
  static const Terms& bundled();

  const prose::Lexicon& lexicon() const { return lexicon_; }
  const Term& operator[](std::uint32_t index) const { return *spelt_as_[index]; }
  std::uint32_t own_maker() const { return own_maker_; }

  /// The most letters of a text that a phrase in `exclude` can take.
  std::uint32_t longest_exclusion() const { return longest_exclusion_; }

 private:
  Terms() = default;

  void add_named(const Named& named, Bearer bearer, const std::vector<std::string>& makes);
  void add_model(const std::string& model, Bearer bearer, const KnownBrand* make);
  std::uint32_t maker_called(const std::string& make);
  Term* add(Role role, std::string_view text, Bearer bearer = {});

  prose::Lexicon lexicon_;
  std::deque<Term> terms_;
  std::vector<const Term*> spelt_as_;  ///< By the lexicon's numbers.
  std::deque<Company> companies_;
  std::deque<KnownBrand> more_brands_;
  std::map<std::u32string, Term*> models_;
  std::map<std::u32string, std::uint32_t> makers_;
  std::uint32_t maker_count_ = 0;
  std::uint32_t own_maker_ = no_index;
  std::uint32_t longest_exclusion_ = 0;
};

}  // namespace sounding::brand
