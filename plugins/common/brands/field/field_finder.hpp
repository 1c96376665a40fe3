// Finds the brands that an answer puts forward and the user does not track.
#pragma once

#include "options.hpp"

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
  /// No answer has more. The bound keeps the work in step with the length of a text.
  static constexpr std::size_t most_brands = 250;

  FieldFinder(std::span<const Brand> tracked, const std::vector<std::string>& not_brands);

  /// The other brands in the order of their first places. `matcher` has just read the text.
  /// The result lasts until the next call.
  std::span<const OtherBrand> find(std::string_view text, const prose::Prose& prose,
                                   const Matcher& matcher, const Asked& asked);

  /// The tracked names that other brands are one letter away from: 金牌橱柜 for 金牌厨柜.
  void add_near_matches(std::span<const Mention> mentions,
                        std::vector<NearMatch>& near_matches) const;

 private:
  std::vector<Option> find_options(const prose::Prose& prose, const Matcher& matcher,
                                   const Asked& asked);
  bool is_rival(const Term& term, const Matcher& matcher) const;
  void add_known(const Option& option, const Matcher& matcher);
  void add_unknown(const Option& option, std::string_view text, const prose::Prose& prose);
  void add_place(Range place);
  bool is_free(Range range) const;
  void merge_translations();

  bool in_latin_;  ///< The script in which well-known brands are named: the target's.
  Trades usual_trades_;
  std::set<const KnownBrand*> tracked_;
  std::set<std::u32string> not_brands_;
  std::vector<std::pair<std::u32string, std::uint32_t>> tracked_keys_;

  // Kept between texts for their memory.
  Layout layout_;
  std::vector<OtherBrand> others_;
  std::vector<std::uint8_t> owners_;  ///< By letter: an index into `others_`, or one of two marks.
};

}  // namespace sounding::brand
