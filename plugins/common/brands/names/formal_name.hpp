// The parts of a registered or trade name: 杭州|青禾|装饰工程|有限公司, Blue Fern|Roofing|LLC.
#pragma once

#include "../words/grammar.hpp"
#include "common/prose/words.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

struct FormalName {
  Range place;  ///< This and `trade` may be empty.
  Range core;
  Range trade;
  bool is_registered = false;

  /// The core with its first trade word: 青禾装饰.
  Range trade_name(Letters letters) const;
};

FormalName parse_formal_name(Letters letters, Range name);

/// Whether it says what the company does, which 科技 and the like do not.
bool has_own_trade(Letters letters, const FormalName& formal);

/// The well-known brand that starts or ends a registered name's longer core: 海尔 in
/// 海尔智家股份有限公司. The range is empty if none does.
Range known_brand_within(Letters letters, const FormalName& formal);

/// The words that say what a company does.
const prose::Words& trade_words();

/// The whole of the registered name that has these letters at the start of its core. The range is
/// empty if the text has none there.
Range registered_name_around(Letters letters, Range core);

/// Tells a company from others that share its short name.
class Company {
 public:
  explicit Company(std::string_view name);

  /// Whether its name says anything to tell it by.
  bool is_distinct() const { return !places_.empty() || !trades_.empty(); }

  /// Whether a short name is here a part of another company's name.
  bool is_another(Letters letters, Range name) const;

 private:
  using Keys = std::vector<std::u32string>;

  bool is_of_another_trade(Letters letters, Range name) const;

  std::u32string core_;
  Keys places_;
  Keys trades_;
  bool is_well_known_ = false;
};

}  // namespace sounding::brand
