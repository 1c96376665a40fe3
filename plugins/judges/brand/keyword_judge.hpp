#pragma once

#include "dimensions.hpp"
#include "matcher.hpp"

#include <sounding/json_writer.hpp>

#include <string_view>
#include <vector>

namespace sounding::brand {

/// Turns a text into a verdict by looking for names and keywords.
class KeywordJudge {
 public:
  /// The first brand is the target.
  KeywordJudge(std::vector<Brand> brands, std::vector<Dimension> dimensions);

  RawJson judge(std::string_view query, std::string_view text);

  const std::vector<Brand>& brands() const { return brands_; }

 private:
  static constexpr std::uint32_t target = 0;

  bool names_target(std::string_view query);
  void group_by_brand(const std::vector<Mention>& mentions);
  void write_target();
  void write_dimensions(const std::vector<Mention>& mentions);
  void write_brands();
  void write_doubts(const std::vector<Doubt>& doubts);
  void write_near_matches(const std::vector<Mention>& mentions);
  void write_span(prose::Span span);

  std::vector<Brand> brands_;
  std::vector<Dimension> dimensions_;
  std::vector<Brand> near_names_;
  Matcher matcher_;
  Matcher near_matcher_;
  DimensionFinder dimension_finder_;

  // Kept between texts for their memory.
  prose::Prose prose_;
  std::vector<std::vector<prose::Span>> spans_;  ///< By brand.
  std::vector<std::uint32_t> named_;             ///< Brands in order of first mention.
  JsonWriter json_;
};

}  // namespace sounding::brand
