// The answers that criticise the target, for a person to check and to act on.
#pragma once

#include "counts.hpp"

#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace sounding::reputation {

class Queue {
 public:
  static constexpr std::size_t capacity = 500;

  /// Passes over an answer with no criticism.
  void add(const Record& record, const std::vector<Said>& said, const Themes& themes);

  std::size_t left_out() const { return total_ - rows_.size(); }
  Table table(const std::string& target) const;

 private:
  /// Those with no review come first, and of them those with most criticism.
  using Place = std::tuple<bool, std::ptrdiff_t, std::size_t>;

  std::map<Place, Json> rows_;
  std::size_t total_ = 0;
};

}  // namespace sounding::reputation
