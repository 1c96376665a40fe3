// Finds what a text praises and criticises in each brand.
#pragma once

#include "asides.hpp"
#include "remarks.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace sounding::brand {

struct Opinion {
  std::uint32_t brand = 0;
  std::string_view theme;
  Polarity polarity = Polarity::unknown;
  Span quote;
};

/// Keeps the first opinion of each brand, theme and polarity, and an unknown one only by itself.
void add_opinion(std::vector<Opinion>& opinions, const Opinion& opinion);

class OpinionFinder {
 public:
  explicit OpinionFinder(Vocabulary& vocabulary)
      : vocabulary_(vocabulary), remark_finder_(vocabulary) {}

  /// The opinions of the brands of these names, which last until the next call. A name whose brand
  /// is `no_index` only keeps what is said of it from the others. `asked_of` is the brand that the
  /// question names, if any.
  std::span<const Opinion> find(const prose::Prose& prose, std::span<const Mention> names,
                                std::uint32_t asked_of);

 private:
  void number_brands(std::span<const Mention> names);
  std::optional<Range> anchor_of(Letters letters, const Remark& remark) const;
  void place_remarks(Letters letters, std::span<const Remark> remarks);
  void give_rest_to(const prose::Prose& prose, std::uint32_t place, Owner owner);
  void add(const prose::Prose& prose, const Remark& remark, Owner owner, std::uint32_t first);

  Vocabulary& vocabulary_;
  RemarkFinder remark_finder_;
  AsideFinder aside_finder_;

  // Kept between texts for their memory.
  std::vector<Cue> cues_;
  std::vector<std::uint32_t> brands_;  ///< Those that the text names.
  std::vector<Mention> names_;         ///< With places in `brands_` for their brands.
  std::vector<Keyword> anchors_;       ///< With places among the remarks for their dimensions.
  std::vector<Owner> owners_;          ///< By remark.
  std::vector<Opinion> opinions_;
};

}  // namespace sounding::brand
