// The values of figures, over all records and over parts of them.
#pragma once

#include <sounding/figure.hpp>
#include <sounding/members.hpp>

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding {

struct Interval {
  double low = 0;
  double high = 0;

  static Interval read(const Json& ends) { return {ends.at(0), ends.at(1)}; }
};

inline void to_json(Json& json, const Interval& interval) {
  json = Json::array_t{interval.low, interval.high};
}

/// A figure's value.
struct Amount {
  double number = 0;
  bool is_whole = false;  ///< A count that is written with no decimal point.

  static Amount read(const Json& json) { return {json.get<double>(), json.is_number_integer()}; }
};

inline void to_json(Json& json, const Amount& amount) {
  json = amount.is_whole ? Json(std::llround(amount.number)) : Json(amount.number);
}

struct Group {
  std::string name;
  std::int64_t responses = 0;
  std::int64_t questions = 0;
  ByName<std::optional<Amount>> values;       ///< By figure. None for an empty denominator.
  ByName<std::optional<Interval>> intervals;  ///< None where the spread is unknown.

  static void members(auto& self, auto& member) {
    member("name", self.name);
    member("responses", self.responses);
    member("questions", self.questions);
    member("values", self.values);
    member("intervals", self.intervals);
  }
};

// Below, a `Part` is a Group in a report, and a ChangedGroup in a comparison.

template <class Part>
struct WithPlatforms : Part {
  std::vector<Part> by_platform;

  static void members(auto& self, auto& member) {
    Part::members(self, member);
    member("by_platform", self.by_platform);
  }
};

/// One way to divide the records, such as by a tag's value.
template <class Part>
struct Grouping {
  std::string name;
  std::vector<WithPlatforms<Part>> groups;

  static void members(auto& self, auto& member) {
    member("name", self.name);
    member("groups", self.groups);
  }
};

/// Whether groups that are shown side by side differ in one figure, or in its change.
struct GroupDifference {
  std::string by;  ///< `platform`, `question_type` or `tag`.
  std::string tag;
  std::string figure;
  std::string higher;  ///< With `lower`, the two groups that differ most surely.
  std::string lower;
  double p_value = 1;  ///< Corrected for the number of pairs.
  bool is_clear = false;
  Phrase words;

  static void members(auto& self, auto& member) {
    member("by", self.by);
    member("tag", self.tag, Written::unless_empty);
    member("figure", self.figure);
    member("higher", self.higher);
    member("lower", self.lower);
    member("p_value", self.p_value);
    member("is_clear", self.is_clear);
    member("words", self.words);
  }
};

template <class Part>
struct Breakdown {
  Part total;
  std::vector<Part> by_platform;
  std::vector<WithPlatforms<Part>> by_question_type;
  std::vector<Grouping<Part>> by_tag;
  std::string lead;  ///< The question type to lead with, or empty for `total`.
  std::vector<GroupDifference> differences;  ///< Those by platform are of the leading group.
  bool is_weighted = false;                  ///< Questions count by their weights.

  /// The group that reports lead with.
  const Part& leading() const {
    const auto* type = question_type(lead);
    return type != nullptr ? *type : total;
  }

  const std::vector<Part>& leading_platforms() const {
    const auto* type = question_type(lead);
    return type != nullptr ? type->by_platform : by_platform;
  }

  /// Leads with this question type if it occurs beside others.
  void lead_with(const std::string& wanted) {
    lead = by_question_type.size() > 1 && question_type(wanted) != nullptr ? wanted : "";
  }

  /// Null where it does not occur.
  const WithPlatforms<Part>* question_type(std::string_view name) const {
    for (const auto& type : by_question_type) {
      if (type.name == name) return &type;
    }
    return nullptr;
  }

  static void members(auto& self, auto& member) {
    member("total", self.total);
    member("by_platform", self.by_platform);
    member("by_question_type", self.by_question_type);
    member("lead", self.lead, Written::null_if_empty);
    member("by_tag", self.by_tag);
    member("differences", self.differences, Written::unless_empty);
    member("is_weighted", self.is_weighted, Written::unless_empty);
  }
};

}  // namespace sounding
