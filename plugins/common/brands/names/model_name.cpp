#include "model_name.hpp"

#include "../words/dictionary.hpp"
#include "common/prose/words.hpp"
#include "known_brands.hpp"
#include "spelt_name.hpp"

#include <algorithm>

namespace sounding::brand {

bool is_model_code(std::string_view name) {
  constexpr std::uint32_t longest_code = 6;
  const SpeltName spelt(name);
  const Letters letters = spelt.letters();
  const Range whole{0, letters.size()};
  if (prose::starts_at(letters, 0, U"model") && whole.size() > 5) return true;
  const auto [brand, is_line] = known_as(name);
  return whole.size() <= longest_code && (brand == nullptr || is_line) &&
         letters.any_in(whole, &Letter::is_digit) &&
         !letters.any_in(whole, &Letter::is_ideograph) &&
         letters.skip(0, &Letter::is_alphabetic) <= 3;
}

std::optional<ModelName> split_model(const std::string& name,
                                     const std::vector<std::string>& makes) {
  // English only: words to look for.
  static const prose::Words trims("pro, max, plus, ultra, mini, air, lite, ev, ai, app");
  const SpeltName spelt(name);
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
    const auto is_make = [&](const std::string& one) {
      return prose::key_of(one) == prose::key_of(make);
    };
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
