// The common attributes of data/attributes.txt.
#pragma once

#include "../quantities/wording.hpp"

#include <deque>

namespace sounding::facts {

struct Attribute {
  using List = std::vector<std::string_view>;

  List names;
  List cues;
  List dimensions;
  List unless;
  List alike;
  const Attribute* wider = nullptr;
  bool is_told_by_unit = false;
  bool is_varying = false;
};

const std::deque<Attribute>& common_attributes();

/// What a sheet's name for an attribute has of a common one.
struct Kinship {
  const Attribute* common = nullptr;
  bool is_same = false;  ///< 官方指导价 is the price, but 滤芯价格 is only like it.
};

Kinship kinship_of(std::string_view name);

}  // namespace sounding::facts
