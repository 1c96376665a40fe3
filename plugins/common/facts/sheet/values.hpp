// The quantities in a cell of the sheet.
#pragma once

#include "../quantities/quantity.hpp"
#include "attributes.hpp"
#include "common/prose/prose.hpp"
#include "entries.hpp"

namespace sounding::facts {

/// A cell as letters.
struct Cell {
  explicit Cell(std::string text) : written(std::move(text)), spelt(prose::spell(written)) {}

  Letters letters() const { return Letters(spelt); }
  Range whole() const { return {0, letters().size()}; }

  std::string text(Range part) const {
    if (part.begin >= part.end) return "";
    return std::string(slice(written, {spelt[part.begin].begin, spelt[part.end - 1].end()}));
  }

  std::string written;
  std::vector<Letter> spelt;
};

class ValueReader {
 public:
  /// `units` learns those that only the entry has.
  ValueReader(Units& units, const Entry& entry, Kinship kinship);

  /// None for a fact in words. Throws an Error for a figure that can be read in two ways.
  std::vector<Quantity> read(const std::string& text) const;

 private:
  std::vector<Quantity> find_with_own_unit(const Cell& cell) const;
  void settle_unit(Quantity& value, const Cell& cell) const;
  bool is_code() const;
  void learn_alike_units() const;
  bool expects(std::string_view dimension) const;

  Units& units_;
  const Entry& entry_;
  Kinship kinship_;
  Scale scale_;
};

}  // namespace sounding::facts
