// What a run's answers tell of its questions: which draw brands, and how many a change needs.
#pragma once

#include <sounding/call.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sounding::brand {

struct QuestionYield {
  /// One platform's judged answers.
  struct Repeats {
    std::uint64_t answers = 0;
    std::uint64_t naming_target = 0;
  };

  std::string id;
  std::string query;
  std::uint64_t answers = 0;
  bool is_branded = false;
  bool has_brands = false;
  /// An answer did not come, or nobody knows all the brands in it.
  bool has_gap = false;
  std::map<std::string, Repeats> by_platform;

  bool is_brandless() const { return !has_brands && !has_gap; }
  bool is_unknown() const { return !has_brands && has_gap; }
};

/// The unbranded questions, in the order of the run.
std::vector<QuestionYield> yield_of_questions(const Call& call, const std::string& judge,
                                              const std::string& target, bool is_partial);

/// How many answers a run needs, so that a change of 5 points in the inclusion rate between two
/// such runs is found four times in five. Unknown if too few questions were repeated.
std::optional<std::int64_t> answers_for_five_points(const std::vector<QuestionYield>& questions);

}  // namespace sounding::brand
