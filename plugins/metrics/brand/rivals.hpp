// The brands that one judge found in a run's answers, tracked or not.
#pragma once

#include "study.hpp"

#include <sounding/call.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sounding::brand {

struct Rival {
  std::string name;
  Names other_names;  ///< As answers write it or, for a tracked brand, as the judge knows it.
  bool is_tracked = false;
  std::uint64_t answers = 0;      ///< Of those that brands are compared on.
  std::uint64_t all_answers = 0;  ///< With those to questions that name the target.
  Json share;                     ///< Null where it is unknown, as is the next.
  Json mean_place;
  std::string example;
  std::string output_id;  ///< The answer that the example is from.
};

struct Rivals {
  Json judge;  ///< As the run's report describes it.
  std::string target;
  std::vector<Rival> brands;  ///< The most often named first.
  bool sets_branded_aside = false;
  std::uint64_t answers = 0;  ///< Those that brands are compared on.
  std::uint64_t all_answers = 0;
  std::uint64_t outdated = 0;  ///< Whose untracked brands nobody looked for.
  std::uint64_t incomplete = 0;
  std::uint64_t unjudged = 0;
  std::uint64_t shortfall = 0;
};

/// Counts as the metric does, so that the list agrees with the report.
Rivals count_rivals(const Call& call, const Json& judge, Study study);

/// Gives each brand the words around its first mention.
void add_examples(const Call& call, Rivals& rivals);

}  // namespace sounding::brand
