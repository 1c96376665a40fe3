#include "near_names.hpp"

#include "common/prose/prose.hpp"
#include "common/prose/words.hpp"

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
  return left.is_wordlike() && (right.is_wordlike() || right.kind == Kind::space);
}

bool could_be_a_name(Letters name, Range part) {
  static const prose::Words generic(
      "汽车, 手机, 科技, 集团, 公司, 有限公司, 股份, 控股, 电器, 电子, 银行, 保险, 航空, 咖啡, "
      "品牌, "
      "中国, 北京, 上海, 新能源, 智能, the, of, and, auto, motor, motors, inc, ltd, co, corp, "
      "group, "
      "company, bank, mobile, model, pro, max, plus, ultra, one");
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

std::vector<Brand> near_names(const Brand& brand) {
  constexpr std::size_t longest_name = 64;
  std::vector<std::string> names = brand.aliases;
  names.insert(names.begin(), brand.name);
  std::set<std::u32string> seen;
  for (const std::string& name : names) seen.insert(prose::key_of(name));

  std::vector<Brand> parts;
  for (const std::string& name : names) {
    const std::vector<Letter> spelt = prose::spell(name);
    if (spelt.size() > longest_name) continue;
    const Letters letters(spelt);
    for (std::uint32_t cut = 1; cut < letters.size(); ++cut) {
      if (!may_cut(letters, cut)) continue;
      for (const Range part : {Range{0, cut}, Range{letters.skip_space(cut), letters.size()}}) {
        if (!could_be_a_name(letters, part)) continue;
        const std::string text(
            prose::slice(name, {letters[part.begin].begin, letters[part.end - 1].end()}));
        if (seen.insert(prose::key_of(text)).second) {
          parts.push_back({.name = text, .exclude = brand.exclude});
        }
      }
    }
  }
  return parts;
}

}  // namespace sounding::brand
