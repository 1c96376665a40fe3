#include "spelling_rules.hpp"

#include "common/brands/field/name_shape.hpp"
#include "common/brands/names/near_names.hpp"
#include "common/brands/words/wording.hpp"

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

/// Whether it says what kind of business something is: 本地装修公司, an email SDK.
bool is_description(Letters spelling) {
  static const prose::Words labels = word_list("label_words");
  // English only: words to look for.
  static const prose::Words articles("a, an, any, some");
  const Range whole{0, spelling.size()};
  if (known_as(spelling, whole) != nullptr) return false;
  if (spelling[0].is_ideograph())
    return labels.after(spelling, 0) > 0 && shape_of(spelling, whole).likeness == Likeness::phrase;
  return !spelling[0].capital && articles.after(spelling, 0) > 0 &&
         spelling[articles.after(spelling, 0)].kind == Kind::space;
}

/// Whether it could be a brand's own name, and is not known as another's.
bool is_name_like(Letters spelling) {
  const Range whole{0, spelling.size()};
  if (known_as(spelling, whole) != nullptr) return false;
  const Shape shape = shape_of(spelling, whole);
  return shape.likeness >= Likeness::possible && 2 * shape.name.size() > whole.size();
}

}  // namespace

SpellingRules::SpellingRules(std::span<const Brand> tracked, std::span<const Dimension> dimensions,
                             const std::vector<std::string>& not_brands) {
  for (const std::string& name : not_brands) not_brands_.insert(prose::key_of(name));
  for (std::uint32_t index = 0; index < tracked.size(); ++index) {
    const Brand& brand = tracked[index];
    std::vector<std::string> names = brand.all_names();
    for (const Named& product : brand.products)
      std::ranges::copy(product.all_names(), std::back_inserter(names));
    for (const std::string& name : names) owners_.emplace(prose::key_of(name), index);
    std::ranges::copy(near_names(brand), std::back_inserter(names));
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
  const std::u32string key = prose::key_of(spelling);
  if (brand >= excluded_.size()) return !not_brands_.contains(key) && !is_description(letters);

  const auto is_within = [&](const std::u32string& phrase) { return key.find(phrase) != key.npos; };
  if (std::ranges::any_of(excluded_[brand], is_within)) return false;
  const auto [own, rival] = overlap_of(letters, brand);
  return own > rival || (rival == 0 && is_name_like(letters));
}

SpellingRules::Overlap SpellingRules::overlap_of(Letters spelling, std::uint32_t brand) const {
  std::vector<prose::Hit> hits;
  parts_.find(spelling, hits);
  // Parts add up, so 理想汽车L9 is more like 理想L9 than like 理想L8.
  std::map<std::uint32_t, std::vector<bool>> covered;
  for (const prose::Hit& hit : hits) {
    auto& letters = covered.try_emplace(part_owners_[hit.term], spelling.size()).first->second;
    std::fill_n(letters.begin() + hit.range.begin, hit.range.size(), true);
  }
  Overlap overlap;
  for (const auto& [owner, letters] : covered) {
    std::uint32_t& most = owner == brand ? overlap.own : overlap.rival;
    most = std::max(most, static_cast<std::uint32_t>(std::ranges::count(letters, true)));
  }
  return overlap;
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
