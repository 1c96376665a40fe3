// Reads a question and its answer for the user's brands. Both modes start here.
#pragma once

#include "matcher.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sounding::brand {

/// What a question tells about its answers.
struct Asked {
  bool names_target = false;
  Trades trades;
  Trades served;       ///< Of which it asks for no brand, but for a service to one.
  std::u32string key;  ///< Its folded letters.
};

class Tracker {
 public:
  Tracker(std::vector<Brand> brands, const MoreBrands& more);

  const std::vector<Brand>& brands() const { return brands_; }
  const Matcher& matcher() const { return matcher_; }

  /// The result lasts until the next call.
  const Asked& read_question(std::string_view question);

  /// The result lasts until the next call of this or of `read_question`.
  const Matches& find(const prose::Prose& answer, const Asked& asked) {
    return matcher_.find(answer, asked.trades);
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::vector<Brand> brands_;
  Matcher matcher_;
  std::unordered_map<std::string, Asked, Hash, std::equal_to<>>
      questions_;  ///< Each is asked many times.
};

}  // namespace sounding::brand
