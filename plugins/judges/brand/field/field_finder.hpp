// Finds the brands that an answer puts forward and the user does not track.
#pragma once

#include "slot_judge.hpp"

#include <set>
#include <string>
#include <vector>

namespace sounding::brand {

struct OtherBrand {
  std::string name;
  std::vector<Range> places;  ///< In order, and never none.
};

class FieldFinder {
 public:
  FieldFinder(std::span<const Brand> tracked, const std::vector<std::string>& not_brands);

  /// The other brands in the order of their first places. `matcher` has just read the text.
  /// The result lasts until the next call.
  std::span<const OtherBrand> find(std::string_view text, const prose::Prose& prose,
                                   const Matcher& matcher, const Asked& asked);

  /// The tracked names that other brands are one letter away from: 金牌橱柜 for 金牌厨柜.
  void add_near_matches(std::span<const Mention> mentions,
                        std::vector<NearMatch>& near_matches) const;

 private:
  void add_known(const Option& option, const Matcher& matcher);
  void add_unknown(const Option& option, std::string_view text, const prose::Prose& prose,
                   const Matcher& matcher);
  void merge_translations(Letters letters, std::span<const Mention> mentions);
  bool is_taken(Range range) const;

  bool in_latin_;  ///< The script in which well-known brands are named: the target's.
  Trades usual_trades_;
  std::set<const KnownBrand*> tracked_;
  std::set<std::u32string> not_brands_;
  std::vector<std::pair<std::u32string, std::uint32_t>> tracked_keys_;

  SlotJudge judge_;
  std::vector<OtherBrand> others_;
};

}  // namespace sounding::brand
