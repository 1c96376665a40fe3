#pragma once

#include "dimensions.hpp"
#include "tracker.hpp"
#include "verdict_writer.hpp"

#include <string_view>
#include <vector>

namespace sounding::brand {

/// Turns a text into a verdict by looking for names and keywords.
class KeywordJudge {
 public:
  /// The first brand is the target.
  KeywordJudge(std::vector<Brand> brands, std::vector<Dimension> dimensions);

  RawJson judge(std::string_view query, std::string_view text);

 private:
  Tracker tracker_;
  std::vector<Dimension> dimensions_;
  DimensionFinder dimension_finder_;

  // Kept between texts for their memory.
  prose::Prose prose_;
  VerdictWriter writer_;
};

}  // namespace sounding::brand
