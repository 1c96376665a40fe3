// The one form of a verdict, whichever mode found what is in it.
#pragma once

#include "common/brands/dimensions/dimensions.hpp"
#include "common/brands/field/field_finder.hpp"
#include "common/brands/opinions/opinions.hpp"
#include "model/reply.hpp"

#include <sounding/json_writer.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sounding::brand {

/// What only a model can add.
struct Evidence {
  struct Stance {
    std::vector<std::string> spellings;
    std::optional<std::string> stance;
    std::optional<Span> quote;
  };

  std::vector<Stance> stances;  ///< By brand.
  std::vector<Span> quotes;     ///< By dimension, for those that are said.
  std::vector<std::string_view> unknown_dimensions;
  /// The brands of which it is not known whether the text has praise, or criticism.
  std::vector<std::pair<std::uint32_t, Polarity>> unknown_opinions;
  bool may_lack_brands = false;
  DroppedParts dropped;
};

struct Assessment {
  std::string_view text;
  const prose::Prose& prose;
  std::span<const Brand> brands;
  const Matches& matches;
  std::span<const OtherBrand> others;
  std::span<const Dimension> dimensions;
  const std::vector<bool>& said;  ///< By dimension.
  /// If they were looked for. Their brands count on from `brands` into `others`.
  std::optional<std::span<const Opinion>> opinions;
  bool branded = false;
  std::span<const NearMatch> near_matches;
  const Evidence* evidence = nullptr;
};

class VerdictWriter {
 public:
  RawJson write(const Assessment& found);

 private:
  void group_by_brand(const Assessment& found);
  void write_target(const Assessment& found);
  void write_dimensions(const Assessment& found);
  void write_brands(const Assessment& found);
  void write_others(const Assessment& found);
  void write_products(const Assessment& found);
  void write_opinions(const Assessment& found);
  void write_denials(const Assessment& found);
  void write_near_matches(const Assessment& found);
  void write_doubts(const Assessment& found);
  void write_dropped(const Assessment& found);
  void write_quote(std::string_view text, std::optional<Span> quote);
  void write_spans(std::span<const Span> spans);
  void write_span(Span span);

  // Kept between texts for their memory.
  std::vector<std::vector<Span>> spans_;  ///< By brand.
  std::vector<std::uint32_t> named_;      ///< Brands in order of first mention.
  JsonWriter json_;
};

}  // namespace sounding::brand
