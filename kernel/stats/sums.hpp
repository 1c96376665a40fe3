#pragma once

#include "stats/interval.hpp"

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sounding {

/// Names in order of first appearance.
class Names {
 public:
  std::size_t index_of(std::string_view name);
  const std::vector<std::string>& in_order() const { return in_order_; }

 private:
  std::map<std::string, std::size_t, std::less<>> indices_;
  std::vector<std::string> in_order_;
};

/// A metric's tallies, summed by question, platform and label. Its memory grows with the number of
/// those, not with the number of records.
struct Sums {
  struct Place {
    auto operator<=>(const Place&) const = default;

    std::size_t question;
    std::size_t platform;
    std::size_t label;  ///< A question type, or a tag's value.
  };

  struct Cell {
    std::int64_t responses = 0;
    std::vector<Moments> figures;
  };

  /// Which member of a place divides the cells into groups.
  using Axis = std::size_t Place::*;

  void add(std::string_view question, std::string_view platform, std::string_view label,
           std::span<const sounding_ratio> ratios);

  /// Those of one platform, which loses its name so that it can be paired with another.
  Sums of_channel(std::string_view platform) const;

  double weight_of(std::size_t question) const { return weights.empty() ? 1 : weights[question]; }

  std::vector<double> weights;  ///< By question. Empty where all count alike.
  Names questions;
  Names platforms;
  Names labels;
  std::map<Place, Cell> cells;  ///< Those of one question are neighbours.
};

}  // namespace sounding
