// Finds the words for attributes, and the one that a figure belongs to.
#pragma once

#include "common/prose/lexicon.hpp"
#include "reading.hpp"

#include <map>

namespace sounding::facts {

class CueFinder {
 public:
  /// The sheet must outlive it.
  explicit CueFinder(const Sheet& sheet);

  void find(Reading& reading);

 private:
  Term& term_for(std::string_view word);

  prose::Lexicon lexicon_;
  std::map<std::u32string, Term> terms_;
  std::vector<const Term*> spelt_as_;  ///< By the lexicon's numbers.
  std::vector<prose::Hit> hits_;
};

struct Tie {
  const Cue* cue = nullptr;
  bool is_direct = false;  ///< The cue can hardly be about anything else.
};

/// `is_bare` says that the figure has no words of its own, so that it needs a label.
Tie tie_of(const Reading& reading, const Passage& passage, Range clause, const Quantity& quantity,
           bool is_bare);

enum class Fit : std::uint8_t { none, related, same };

/// 续航 is related to a sheet's 纯电续航, and the other way round.
Fit fit_of(const Term& term, const Fact& fact);

}  // namespace sounding::facts
