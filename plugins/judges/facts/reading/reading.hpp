// An answer with all that has been found in it. Each list is in order, and has no overlaps.
#pragma once

#include "common/brands/matching/mention.hpp"
#include "common/facts/sheet/sheet.hpp"
#include "common/prose/prose.hpp"

namespace sounding::facts {

using brand::overlapping;
using brand::starting_in;

/// Whom some words are about.
struct Owner {
  static constexpr std::uint32_t other = ~0U;

  std::uint32_t product = other;  ///< An index into the sheet's products.
  bool is_variant = false;        ///< It may be another product: R6 Pro for R6.
  bool is_implied = false;        ///< Only because the whole answer is about it.

  bool is_ours() const { return product != other; }
};

/// A name that something can be said of: a product of the sheet, or anything else.
struct Subject {
  Range range;
  Owner owner;
  bool is_known = false;  ///< It is surely a product or a brand.
};

/// Of two that overlap, the one that starts first stays, or else the one that was added first.
inline void put_in_order(std::vector<Subject>& subjects) {
  std::ranges::stable_sort(subjects, {}, [](const Subject& one) { return one.range.begin; });
  const auto overlap = [](const Subject& one, const Subject& next) {
    return one.range.overlaps(next.range);
  };
  subjects.erase(std::ranges::unique(subjects, overlap).begin(), subjects.end());
}

/// A word for an attribute.
struct Term {
  std::vector<const Attribute*> common;
  std::vector<const Fact*> facts;  ///< Those whose name or keyword it is.

  bool can_be_of(const Quantity& quantity) const;
};

struct Cue {
  Range range;
  const Term* term = nullptr;
};

struct Reading {
  Letters letters() const { return prose.letters(); }

  prose::Prose prose;
  std::optional<std::uint32_t> asked_of;  ///< The question's product, or `other` if it has several.
  std::vector<Subject> subjects;
  std::vector<Cue> cues;
  std::vector<Quantity> quantities;
};

/// A line or a table's cell.
struct Passage {
  Range range;
  Range line;
  Owner inherited;            ///< From its headings, its row or its column.
  std::vector<Range> labels;  ///< Those headings, the nearest first.
};

}  // namespace sounding::facts
