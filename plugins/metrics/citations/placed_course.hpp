// How often each placed article was cited in each collection of a series, kept in memos.
#pragma once

#include "placed_counts.hpp"

#include <sounding/memos.hpp>

namespace sounding::citing {

/// An article in a collection that could have shown it.
struct Sighting {
  std::int64_t cited = 0;
  Estimate rate;
  Texts platforms;
};

struct FirstCitation {
  std::chrono::sys_days date;
  Texts platforms;
  bool is_new = false;          ///< It is in the run's own collection.
  bool may_be_earlier = false;  ///< A collection since the placing could not tell.
};

struct Course {
  std::vector<std::optional<Sighting>> sightings;  ///< By collection. Nothing where it is unknown.
  std::optional<FirstCitation> first;
};

struct Courses {
  Courses(Call call, const PlacedCounts& counts, const Askings& askings);

  /// Of the collections, the run's own last. None where a run is only counted again.
  std::vector<std::chrono::sys_days> dates;
  std::vector<Course> of_articles;
  Json memo;
};

}  // namespace sounding::citing
