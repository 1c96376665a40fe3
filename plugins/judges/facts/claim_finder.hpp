// Finds what an answer says of the sheet's facts.
#pragma once

#include "figure_check.hpp"
#include "reading/cues.hpp"
#include "reading/names.hpp"

namespace sounding::facts {

class ClaimFinder {
 public:
  /// The sheet must outlive it.
  ClaimFinder(const Sheet& sheet, const std::vector<std::string>& rivals, const Aliases& aliases);

  /// The other functions are about the answer that was read last.
  void read(std::string_view question, std::string_view text);

  /// The sheet's products that it names.
  std::vector<const Product*> products() const;

  /// The claims that code can check, in the text's order.
  std::vector<Claim> quantities();

  /// Gives a claim the place of `words` within `quote`. False if the answer has no such quote, or
  /// has it only of something else than the claim's product.
  bool place(std::string_view quote, std::string_view words, Claim& claim) const;

 private:
  void set_spans(const Passage& passage, Range words, Claim& claim) const;
  bool is_second_value(const Passage& passage, Range figure, const Claim& claim,
                       std::span<const Claim> earlier) const;
  bool echoes_question(const Quantity& figure) const;

  const Sheet& sheet_;
  NameFinder names_;
  CueFinder cues_;
  FigureCheck check_;

  Reading reading_;
  std::vector<Passage> passages_;  ///< None if it names no product.
  std::vector<Quantity> asked_;
};

}  // namespace sounding::facts
