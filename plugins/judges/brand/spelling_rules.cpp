#include "spelling_rules.hpp"

#include "common/prose/words.hpp"
#include "near_names.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

/// Pointing words, words of praise and kinds of product. No name is made of these alone.
constexpr std::string_view generic_words =
    "这, 那, 该, 此, 本, 它, 其, 他, 她, 们, 的, 款, 台, 辆, 个, 家, 些, 种, 类, 一款, 我们, 其他, "
    "上述, 以上, 前者, 后者, 两者, 推荐, 首选, 选择, 品牌, 牌子, 厂商, 厂家, 公司, 企业, 集团, "
    "产品, 商品, 型号, 系列, 版本, 平台, 服务, 软件, 应用, 工具, 方案, 旗舰, 高端, 豪华, 入门, "
    "主流, 国产, 进口, 合资, 自主, 智能, 家用, 家庭, 大型, 中型, 中大型, 小型, 新款, 新能源, "
    "新势力, 纯电, 电动, 增程, 混动, 车, 汽车, 轿车, 新车, 车型, 车企, 手机, 电脑, 电视, 家电, "
    "耳机, 银行, 保险, 酒店, 咖啡, SUV, MPV, EV, app, the, an, this, that, these, those, it, its, "
    "they, them, their, we, our, other, former, latter, best, top, new, pick, choice, option, "
    "brand, company, maker, product, model, series, service, platform, software, tool, flagship, "
    "premium, luxury, budget, family, electric, hybrid, car, cars, vehicle, sedan, phone, laptop, "
    "camera, bank, hotel, pro, max, plus, ultra";

/// Whether it is a number, or Latin words with no capital.
bool looks_like_no_name(Letters spelling) {
  bool has_digit = false;
  bool has_letter = false;
  for (std::uint32_t at = 0; at < spelling.size(); ++at) {
    const Letter& letter = spelling[at];
    if (letter.capital || (letter.is_wordlike() && letter.code > U'z')) return false;
    has_digit = has_digit || letter.kind == Kind::digit;
    has_letter = has_letter || letter.kind == Kind::alphabetic;
  }
  return !has_digit || !has_letter;
}

}  // namespace

SpellingRules::SpellingRules(std::span<const Brand> tracked,
                             std::span<const Dimension> dimensions) {
  for (std::uint32_t index = 0; index < tracked.size(); ++index) {
    const Brand& brand = tracked[index];
    std::vector<std::string> names = brand.aliases;
    names.push_back(brand.name);
    for (const std::string& name : names) owners_.emplace(prose::key_of(name), index);
    for (const Brand& part : near_names(brand)) names.push_back(part.name);
    for (const std::string& name : names) parts_.add(name);
    part_owners_.insert(part_owners_.end(), names.size(), index);
    auto& excluded = excluded_.emplace_back();
    for (const std::string& phrase : brand.exclude) excluded.push_back(prose::key_of(phrase));
  }
  for (const std::string_view word : prose::split_list(generic_words)) generic_.add(word);
  for (const Dimension& dimension : dimensions) {
    generic_.add(dimension.name);
    for (const std::string& keyword : dimension.keywords) generic_.add(keyword);
  }
}

std::optional<std::uint32_t> SpellingRules::owner_of(std::string_view name) const {
  const auto found = owners_.find(prose::key_of(name));
  return found == owners_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::uint32_t> SpellingRules::identify(const Reply::Named& entry) const {
  if (const auto owner = owner_of(entry.name)) return owner;
  for (const std::string& spelling : entry.spellings) {
    if (const auto owner = owner_of(spelling)) return owner;
  }
  return std::nullopt;
}

bool SpellingRules::allows(std::uint32_t brand, std::string_view spelling) const {
  if (const auto owner = owner_of(spelling)) return *owner == brand;
  const std::vector<Letter> spelt = prose::spell(spelling);
  const Letters letters(spelt);
  if (is_generic(letters)) return false;
  if (brand >= excluded_.size()) return true;

  const std::u32string key = prose::key_of(spelling);
  const auto is_within = [&](const std::u32string& phrase) { return key.find(phrase) != key.npos; };
  if (std::ranges::any_of(excluded_[brand], is_within)) return false;
  const auto [own, rival] = likeness_of(letters, brand);
  return own > rival || (rival == 0 && !looks_like_no_name(letters));
}

SpellingRules::Likeness SpellingRules::likeness_of(Letters spelling, std::uint32_t brand) const {
  std::vector<prose::Hit> hits;
  parts_.find(spelling, hits);
  // Parts add up, so 理想汽车L9 is more like 理想L9 than like 理想L8.
  std::map<std::uint32_t, std::vector<bool>> covered;
  for (const prose::Hit& hit : hits) {
    auto& letters = covered.try_emplace(part_owners_[hit.term], spelling.size()).first->second;
    std::fill_n(letters.begin() + hit.range.begin, hit.range.size(), true);
  }
  Likeness likeness;
  for (const auto& [owner, letters] : covered) {
    std::uint32_t& most = owner == brand ? likeness.own : likeness.rival;
    most = std::max(most, static_cast<std::uint32_t>(std::ranges::count(letters, true)));
  }
  return likeness;
}

bool SpellingRules::is_generic(Letters spelling) const {
  std::vector<prose::Hit> hits;
  generic_.find(spelling, hits);
  for (std::uint32_t at = 0; at < spelling.size(); ++at) {
    const auto covers = [at](const prose::Hit& hit) { return hit.range.contains({at, at + 1}); };
    if (spelling[at].is_wordlike() && std::ranges::none_of(hits, covers)) return false;
  }
  return true;
}

}  // namespace sounding::brand
