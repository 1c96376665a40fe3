#pragma once

#include "common/prose/prose.hpp"
#include "formal_name.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

/// A name as letters, and where it may be divided. The text must outlive it.
class SpeltName {
 public:
  explicit SpeltName(std::string_view name) : name_(name), spelt_(prose::spell(name)) {}

  Letters letters() const { return Letters(spelt_); }
  std::uint32_t size() const { return letters().size(); }
  FormalName parts() const { return parse_formal_name(letters(), {0, size()}); }

  /// All after a position and the joiners there.
  Range rest(std::uint32_t cut) const { return {letters().skip(cut, &Letter::is_joiner), size()}; }

  std::string text(Range part) const {
    return std::string(slice(name_, {spelt_[part.begin].begin, spelt_[part.end - 1].end()}));
  }

  /// Whether a product's own part may start at a position. 小鹏P7i is no kind of 小鹏P7.
  bool may_cut(std::uint32_t cut) const {
    const Letter& left = spelt_[cut - 1];
    const Letter& right = letters()[rest(cut).begin];
    if (left.is_joiner() || !right.is_wordlike() || spelt_[cut].kind == Kind::dot) return false;
    if (spelt_[cut].is_joiner() || !left.is_alphanumeric() || !right.is_alphanumeric()) return true;
    if (left.is_digit()) return right.is_alphabetic() && letters()[cut + 1].is_alphabetic();
    const bool has_number = letters().any_in(rest(cut), &Letter::is_digit);
    return cut >= 3 && (right.is_digit() || (right.capital && has_number));
  }

  /// Whether all after a position only says what kind of company it is.
  bool ends_in_trade(std::uint32_t cut) const { return parts().core.end <= cut; }

 private:
  std::string_view name_;
  std::vector<Letter> spelt_;
};

}  // namespace sounding::brand
