#include "brand_key.hpp"

#include "common/prose/prose.hpp"
#include "common/prose/words.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

/// Where the name ends without its last trade word, or `end` if it has none or needs it.
std::uint32_t end_without_trade_word(prose::Letters name, std::uint32_t end) {
  // Not 银行 or 证券: firms of one name in those trades are different firms.
  static const prose::Words trade_words(
      "有限公司, 有限责任公司, 股份, 公司, 集团, 控股, 品牌, 官方, 旗舰店, 科技, 电器, 电子, 家电, "
      "厨电, 数码, 手机, 电脑, 汽车, 新能源, 家居, 家具, 家私, 定制, 全屋定制, 衣柜, 橱柜, 卫浴, "
      "门窗, 木门, 地板, 瓷砖, 陶瓷, 照明, 家纺, 床垫, 装饰, 装修, 家装, 整装, 食品, 乳业, 牛奶, "
      "奶粉, 茶业, 茶叶, 咖啡, 酒业, 餐饮, 服饰, 体育, 珠宝, 眼镜, 药业, 制药, 医疗, 口腔, 教育, "
      "保险, 物流, 快递, 速运, 酒店, 旅行, 软件, inc, llc, ltd, limited, co, corp, corporation, "
      "company, gmbh, group, holdings, brand, brands, technologies, technology, software, "
      "electronics, appliances, motor, motors, auto, foods, tea, teas, coffee, furniture, "
      "cosmetics, insurance, hotels");
  // Unrelated firms share these, and differ only in the trade word.
  static const prose::Words no_names(
      "中国, 中华, 北京, 上海, 广州, 深圳, 天津, 重庆, 东方, the, general, american, china, "
      "national, united");
  std::uint32_t rest = end - trade_words.before(name, end);
  if (rest == end) return end;
  while (rest > 0 && (name[rest - 1].is_joiner() || prose::is_one_of(name[rest - 1], U",&")))
    --rest;
  return rest < 2 || no_names.after(name, 0) == rest ? end : rest;
}

}  // namespace

std::string brand_key(std::string_view name) {
  std::vector<prose::Letter> spelt = prose::spell(name);
  while (!spelt.empty() && spelt.back().is_joiner()) spelt.pop_back();
  const prose::Letters letters(spelt);
  std::uint32_t end = letters.size();
  for (std::uint32_t before = end + 1; end < before;) {
    before = end;
    end = end_without_trade_word(letters, end);
  }
  std::string key;
  for (std::uint32_t at = 0; at < end; ++at) {
    if (letters[at].is_joiner()) continue;
    for (const int shift : {16, 8, 0}) key += static_cast<char>(letters[at].code >> shift);
  }
  return key;
}

}  // namespace sounding::brand
