#include "near_names.hpp"

#include "../words/grammar.hpp"
#include "../words/wording.hpp"
#include "common/prose/lexicon.hpp"
#include "common/prose/prose.hpp"

#include <algorithm>
#include <set>

namespace sounding::brand {
namespace {

bool may_cut(Letters name, std::uint32_t at) {
  const Letter& left = name[at - 1];
  const Letter& right = name[at];
  if (left.kind == Kind::ideograph && right.kind == Kind::ideograph) return name.size() >= 4;
  if (left.is_alphanumeric() && right.is_alphanumeric()) {
    return left.kind == Kind::alphabetic && !left.capital && right.kind == Kind::digit;
  }
  return left.is_wordlike() &&
         (right.is_wordlike() || right.kind == Kind::space || right.kind == Kind::dot);
}

bool could_be_a_name(Letters name, Range part) {
  static const prose::Words generic = word_list(
      "registered_forms, company_words, trades, licensed_trades, vague_trades, places, "
      "name_fillers");
  if (part.size() < 2 || generic.after(name, part.begin) >= part.size()) return false;
  // Half of a generic word is no name either: 理想汽, 能源汽车.
  for (const std::uint32_t edge : {part.begin, part.end}) {
    for (std::uint32_t at = 0; at < edge; ++at) {
      if (!prose::is_inside_word(name, at) && at + generic.after(name, at) > edge) return false;
    }
  }
  for (std::uint32_t at = part.begin; at < part.end; ++at) {
    if (name[at].is_wordlike() && name[at].kind != Kind::digit) return true;
  }
  return false;
}

}  // namespace

std::vector<std::string> near_names(const Named& brand) {
  constexpr std::size_t longest_name = 64;
  std::vector<std::string> names = brand.all_names();
  std::set<std::u32string> seen;
  for (const std::string& name : names) seen.insert(prose::key_of(name));
  names.resize(1 + brand.aliases.size());

  std::vector<std::string> parts;
  for (const std::string& name : names) {
    const std::vector<Letter> spelt = prose::spell(name);
    if (spelt.size() > longest_name) continue;
    const Letters letters(spelt);
    for (std::uint32_t cut = 1; cut < letters.size(); ++cut) {
      if (!may_cut(letters, cut)) continue;
      for (const Range part :
           {Range{0, cut}, Range{letters.skip(cut, &Letter::is_joiner), letters.size()}}) {
        if (!could_be_a_name(letters, part)) continue;
        const std::string text(
            slice(name, {letters[part.begin].begin, letters[part.end - 1].end()}));
        if (seen.insert(prose::key_of(text)).second) parts.push_back(text);
      }
    }
  }
  return parts;
}

}  // namespace sounding::brand
