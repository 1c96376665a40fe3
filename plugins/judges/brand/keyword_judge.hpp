#pragma once

#include "common/brands/field/field_finder.hpp"
#include "settings.hpp"
#include "verdict_writer.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace sounding::brand {

/// Turns a text into a verdict by looking for names and keywords.
class KeywordJudge {
 public:
  /// The first brand is the target.
  KeywordJudge(std::vector<Brand> brands, const Settings& settings, Vocabulary& vocabulary);

  RawJson judge(std::string_view query, std::string_view text);

 private:
  std::span<const Mention> subjects(const Matches& matches, std::span<const OtherBrand> others);

  Tracker tracker_;
  FieldFinder field_finder_;
  std::vector<Dimension> dimensions_;
  DimensionFinder dimension_finder_;
  std::optional<OpinionFinder> opinion_finder_;

  // Kept between texts for their memory.
  prose::Prose prose_;
  std::vector<Mention> subjects_;
  VerdictWriter writer_;
};

}  // namespace sounding::brand
